// The little of Node.js that js/ uses. Its full types would add its globals to the page's.

declare module "node:fs/promises" {
  export function readFile(path: string | URL): Promise<Uint8Array>;
}

declare module "node:worker_threads" {
  type Request = import("./js/solver.js").Request;
  type Reply = import("./js/core.js").Reply;

  export class Worker {
    constructor(file: URL, options: { execArgv: string[] });
    on(event: "message", listener: (reply: Reply) => void): this;
    on(event: "error", listener: (error: Error) => void): this;
    postMessage(request: Request): void;
    terminate(): void;
  }

  export const parentPort: {
    on(event: "message", listener: (request: Request) => void): void;
    postMessage(reply: Reply): void;
  };
}
