// The build puts the package's own script in this file's place, since a browser cannot import a
// package by name without an inline import map, which the server's policy forbids.
export * from "seamless-client";
