/** Thrown out of synchronous code that needs a module. The host awaits `loading` and runs that code again. */
class ModulePending extends Error {
  readonly loading: Promise<unknown>;

  constructor(loading: Promise<unknown>) {
    super("a module is still loading");
    this.loading = loading;
  }
}

/** Keeps heavy code out of start-up: `lazy(() => import("./keys.ts"))` gives a synchronous getter for the module. */
export function lazy<Module extends object>(load: () => Promise<Module>): () => Module {
  let module: Module | undefined;
  return () => {
    if (module) return module;
    throw new ModulePending(load().then((loaded) => (module = loaded)));
  };
}

export async function withLazyModules<T>(job: () => T): Promise<T> {
  for (;;) {
    try {
      return job();
    } catch (error) {
      if (!(error instanceof ModulePending)) throw error;
      await error.loading;
    }
  }
}
