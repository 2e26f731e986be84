// Vite's cache of dependencies would part the package from its .wasm file.
export default { optimizeDeps: { exclude: ["seamless-client"] } };
