/** From worker.js. An empty one says that it has started. */
type WorkerReport = {
  progress?: SearchProgress;
  reply?: string;
  /** It holds much memory, and should be replaced. */
  isSpent?: boolean;
  failure?: string;
};

/** For service-worker.js: the SHA-256 of each file of the build, in base64. */
declare const DIGESTS: Record<string, string>;
/** The name of the build, which its index.html holds too. */
declare const BUILD: string;

/** What service-worker.js uses of its scope. TypeScript cannot load a worker's types beside a page's. */
interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: Props): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
