// Emscripten's layer over node:fs, made to behave as the C++ expects of a system: it has pipes and
// terminals, flushes to the disk, and leaves no temporary file behind.
import fs from "node:fs";
import { codeOf, tryToLock } from "./locks.js";
import { folderFromWindows, pathForWindows } from "./windows.js";

/** Numbers of Emscripten's C library. */
const c = {
  O_WRONLY: 1,
  O_EXCL: 0o200,
  O_DIRECTORY: 0o200000,
  F_SETLK: 13,
  F_DUPFD_CLOEXEC: 1030,
  POLLIN: 1,
};

/**
 * @typedef {object} Stream Emscripten's record of an open file.
 * @property {number} nfd Node's descriptor.
 * @property {string} path
 * @property {boolean} seekable
 * @property {object | null} [tty] If it is a terminal, which is written through the supervisor.
 * @property {boolean} relayed Whether it is read through the supervisor.
 */

export class Files {
  /** @type {Set<string>} */
  locks = new Set();

  /**
   * @param {any} runtime Emscripten's module, which has no declarations.
   * @param {import("./host.js").Host} host
   */
  constructor(runtime, host) {
    this.runtime = runtime;
    this.host = host;
  }

  /**
   * Before the program is instantiated.
   * @param {Record<string, Record<string, Function>>} imports
   */
  replaceImports({ env, wasi_snapshot_preview1: wasi }) {
    env.__syscall_poll = this.poll.bind(this);
    env.__syscall_fcntl64 = this.control.bind(this, env.__syscall_fcntl64);
    wasi.fd_sync = this.flush.bind(this);
  }

  /**
   * Before main().
   * @param {import("./protocol.js").Start["terminals"]} terminals
   */
  install(terminals) {
    const { FS, ERRNO_CODES, SYSCALLS } = this.runtime;
    // An error that has no number would pass for a success.
    Object.setPrototypeOf(ERRNO_CODES, new Proxy({}, { get: () => ERRNO_CODES.EIO }));
    const usual = { ...FS };
    FS.open = this.withErrno(this.open);
    FS.read = this.withErrno(this.read, usual.read);
    FS.write = this.withErrno(this.write, usual.write);
    FS.close = (/** @type {Stream & { fd: number }} */ stream) =>
      stream.relayed ? FS.closeStream(stream.fd) : usual.close(stream);
    FS.stat = this.withErrno((/** @type {string} */ path, /** @type {boolean} */ ofLink) =>
      statusOf((ofLink ? fs.lstatSync : fs.statSync)(path, { bigint: true })),
    );
    FS.fstat = this.withErrno((/** @type {number} */ number) =>
      statusOf(fs.fstatSync(FS.getStreamChecked(number).nfd, { bigint: true })),
    );
    FS.nodePermissions = this.denial.bind(this);
    for (const name of ["rename", "unlink"]) {
      FS[name] = (/** @type {string[]} */ ...paths) => {
        usual[name](...paths);
        this.host.ask({ kind: "keep", path: paths[0] });
      };
    }
    terminals.forEach((size, number) => {
      FS.streams[number].tty = size && { ops: { ioctl_tiocgwinsz: () => size } };
    });
    FS.streams[0].relayed = !isInputOnDisk();
    if (process.platform !== "win32") return;
    const { getStr, calculateAt } = SYSCALLS;
    SYSCALLS.getStr = (/** @type {number} */ at) => pathForWindows(getStr(at));
    SYSCALLS.calculateAt = (/** @type {unknown[]} */ ...words) =>
      pathForWindows(calculateAt(...words));
    // realpath() knows what is no link by this one error.
    FS.readlink = (/** @type {string} */ path) => {
      if (FS.isLink(FS.lstat(path).mode)) return folderFromWindows(usual.readlink(path));
      throw new FS.ErrnoError(ERRNO_CODES.EINVAL);
    };
    FS.cwd = () => folderFromWindows(process.cwd());
  }

  /**
   * A method whose errors become errno, with its first arguments.
   * @param {Function} method
   * @param {unknown[]} first
   */
  withErrno(method, ...first) {
    const { FS, ERRNO_CODES } = this.runtime;
    return (/** @type {unknown[]} */ ...rest) => {
      try {
        return method.call(this, ...first, ...rest);
      } catch (error) {
        const code = codeOf(error);
        throw code ? new FS.ErrnoError(ERRNO_CODES[code]) : error;
      }
    };
  }

  /**
   * @param {string} path
   * @param {number} flags
   * @param {number} mode
   */
  open(path, flags, mode) {
    const { FS, NODEFS, NODERAWFS } = this.runtime;
    const nfd = this.openWithoutBlocking(path, NODEFS.flagsForNode(flags), mode);
    // OutputFile's, which it renames once it is whole.
    if (flags & c.O_EXCL && path.endsWith(".tmp")) this.host.ask({ kind: "discard", path });
    const status = fs.fstatSync(nfd);
    if (flags & c.O_DIRECTORY && !status.isDirectory()) {
      fs.closeSync(nfd);
      throw Object.assign(new Error(), { code: "ENOTDIR" });
    }
    const node = { id: status.ino, mode: status.mode, node_ops: NODERAWFS, path };
    const seekable = status.isFile() || status.isDirectory();
    const relayed = status.isFIFO() && (flags & c.O_WRONLY) === 0;
    return FS.createStream({ nfd, position: 0, path, flags, node, seekable, relayed });
  }

  /**
   * Node cannot exit while this thread is blocked in the system, so it waits for a pipe by turns.
   * @param {string} path
   * @param {number} flags
   * @param {number} mode
   */
  openWithoutBlocking(path, flags, mode) {
    for (; ; this.host.sleep(5)) {
      try {
        return fs.openSync(path, flags | (fs.constants.O_NONBLOCK ?? 0), mode);
      } catch (error) {
        const lacksReader = codeOf(error) === "ENXIO" && fs.statSync(path).isFIFO();
        if (!lacksReader) throw error;
      }
    }
  }

  /**
   * @param {Function} usual
   * @param {Stream} stream
   * @param {[Int8Array, number, number]} rest The heap, a place in it and a length.
   */
  read(usual, stream, ...rest) {
    if (!stream.relayed) return usual(stream, ...rest);
    return this.host.read(stream.nfd, new Uint8Array(rest[0].buffer, rest[1], rest[2]));
  }

  /**
   * A pipe refuses what it has no room for, and the C++ expects to wait.
   * @param {Function} usual
   * @param {Stream} stream
   * @param {[Int8Array, number, number]} rest
   */
  write(usual, stream, ...rest) {
    const [heap, at, length] = rest;
    if (stream.tty) return this.host.print(stream.nfd, new Uint8Array(heap.buffer, at, length));
    for (let wait = 0.05; ; wait = Math.min(2 * wait, 20)) {
      try {
        return usual(stream, ...rest);
      } catch (error) {
        const { errno } = /** @type {{ errno?: number }} */ (error);
        if (errno !== this.runtime.ERRNO_CODES.EAGAIN) throw error;
        this.host.sleep(wait);
      }
    }
  }

  /**
   * The C++ polls one descriptor at a time, for input.
   * @param {number} at A struct pollfd.
   * @param {number} _count
   * @param {number} milliseconds
   */
  poll(at, _count, milliseconds) {
    const request = new DataView(this.runtime.HEAPU8.buffer, at >>> 0, 8);
    /** @type {Stream} */
    const stream = this.runtime.FS.getStream(request.getInt32(0, true));
    const ready = !stream.relayed || this.host.awaitInput(stream.nfd, milliseconds);
    request.setInt16(6, ready ? c.POLLIN : 0, true);
    return ready ? 1 : 0;
  }

  /** @param {number} number */
  flush(number) {
    try {
      fs.fsyncSync(this.runtime.FS.getStream(number).nfd);
      return 0;
    } catch (error) {
      return this.runtime.ERRNO_CODES[codeOf(error) ?? "EIO"];
    }
  }

  /**
   * As fcntl(2).
   * @param {Function} usual
   * @param {number} number
   * @param {number} command
   * @param {number} rest
   */
  control(usual, number, command, rest) {
    if (command === c.F_SETLK) return this.lock(number);
    // OutputFile asks this for /dev/fd/N. Beyond the standard three, Emscripten's numbers are not
    // the system's, so that would be some other file of the program's own.
    if (command === c.F_DUPFD_CLOEXEC && number > 2) return -this.runtime.ERRNO_CODES.ENOTSUP;
    return usual(number, command, rest);
  }

  /**
   * Whatever lock SQLite asks for, it gets the whole file until the program ends.
   * @param {number} number
   */
  lock(number) {
    const path = `${this.runtime.FS.getStream(number).path}.lock`;
    if (this.locks.has(path)) return 0;
    if (!tryToLock(path)) return -this.runtime.ERRNO_CODES.EAGAIN;
    this.locks.add(path);
    this.host.ask({ kind: "discard", path });
    return 0;
  }

  /**
   * @param {{ path: string }} node
   * @param {string} wanted Some of "rwx".
   */
  denial({ path }, wanted) {
    const { R_OK, W_OK } = fs.constants;
    try {
      fs.accessSync(path, (wanted.includes("r") ? R_OK : 0) | (wanted.includes("w") ? W_OK : 0));
      return 0;
    } catch {
      return this.runtime.ERRNO_CODES.EACCES;
    }
  }
}

function isInputOnDisk() {
  try {
    const input = fs.fstatSync(0);
    return input.isFile() || input.isDirectory();
  } catch {
    return false; // Windows may have nothing to say of a console.
  }
}

/**
 * On Windows, two files may differ only in bits of `ino` that a Number would lose.
 * @param {fs.BigIntStats} status
 */
function statusOf(status) {
  const { ino, atime, mtime, ctime } = status;
  const numbers = Object.entries(status).map(([name, value]) => [name, Number(value)]);
  return { ...Object.fromEntries(numbers), ino, atime, mtime, ctime };
}
