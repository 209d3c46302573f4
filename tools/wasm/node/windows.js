// The C++ takes paths apart as POSIX does. On Windows it is given them with forward slashes, which
// Windows accepts too, and its working folder as /C:/work.

/** @param {string} path */
const withSlashes = (path) => path.replaceAll("\\", "/");

/**
 * A backslash is part of a path, unless it is in a seed, which is any text.
 * @param {string[]} words
 */
export function wordsFromWindows(words) {
  return words.map((word, i) =>
    words[i - 1] === "--seed" || /^(--seed=|soup:)/.test(word) ? word : withSlashes(word),
  );
}

/** @param {string} folder An absolute path, or a link's target. */
export function folderFromWindows(folder) {
  return withSlashes(folder).replace(/^(?=[a-z]:)/i, "/");
}

/**
 * The C++ takes D:/a for a relative path, and so may make /C:/work/D:/a of it.
 * @param {string} path
 */
export function pathForWindows(path) {
  return path.replace(/^.*\/([a-z]:)(\/|$)/i, "$1/");
}
