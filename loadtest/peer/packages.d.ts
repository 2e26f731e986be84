// `run` installs these outside the tree, so the type check has to do without them.
declare module '@colyseus/core';
declare module '@colyseus/schema';
declare module '@colyseus/sdk';
declare module '@colyseus/ws-transport';
declare module 'box2d3-wasm';
