// Not imported, since an `import` of a built-in module loads all that its getters reach.
const fs = process.getBuiltinModule('node:fs');
const Module = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');

/** By then the functions that every start needs have been compiled. */
const SETTLE_MS = 1000;

/**
 * Runs a CommonJS file from the bytecode of an earlier run, kept beside it, which saves a third of start-up.
 * Node does this by itself only from version 22, and on 20 only a script can be given bytecode.
 */
export function runWithCodeCache(path: string): void {
  // V8 itself checks only its own version and the source's length.
  const cachePath = `${path}.${process.version}-${process.platform}-${process.arch}-${fs.statSync(path).ctimeMs}.cache`;
  const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
  const script = new Script(Module.wrap(fs.readFileSync(path, 'utf8')), { filename: path, cachedData });

  const require = Module.createRequire(path);
  // The chunks that load later require this file in turn.
  const module = (require.cache[path] = Object.assign(new Module(path), { filename: path, loaded: true }));
  script.runInThisContext()(module.exports, require, module, path, module.path);

  function save(): void {
    process.off('exit', save);
    const draft = `${cachePath}.${process.pid}.cache`;
    try {
      fs.writeFileSync(draft, script.createCachedData());
      fs.renameSync(draft, cachePath);
    } catch {
      // A read-only installation compiles at each start.
    }
  }
  if (cachedData && !script.cachedDataRejected) return;
  process.on('exit', save);
  setTimeout(save, SETTLE_MS).unref();
}
