#include "io/files/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"

namespace hashlife {
namespace {

namespace fs = std::filesystem;

/// The open descriptor that a path names. Reopening it would lose its position and append mode.
std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return std::nullopt;
  return static_cast<int>(parse_int64(path.filename().string()).value_or(-1));
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Follows links even to a file that does not exist yet.
fs::path final_target(fs::path path) {
  constexpr int max_links = 40;
  std::error_code ignored;
  for (int i = 0; i < max_links && fs::is_symlink(path, ignored); ++i) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

fs::path temporary_beside(const fs::path& file) {
  std::random_device random;
  return folder_of(file) /
         (".hashlife-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

/// A file with no name leaves nothing behind if the process is killed. Not every system has them.
int open_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    return open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
  }
#endif
  return -1;
}

/// On macOS, fsync() leaves the data in the drive's cache, and not every file system can do more.
bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(descriptor) == 0 || errno == EINVAL;
}

/// Makes a rename last through a power cut, where the file system can.
void flush_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  flush_to_disk(descriptor);
  close(descriptor);
}

}  // namespace

bool is_replaceable(const fs::path& path) {
  return !descriptor_named(path) && !is_device_or_pipe(path);
}

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (const std::optional<int> named = descriptor_named(path)) {
    descriptor_ = fcntl(*named, F_DUPFD_CLOEXEC, 0);
  } else if (is_device_or_pipe(path)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    open_temporary();
  }
  if (descriptor_ < 0) fail();
}

void OutputFile::open_temporary() {
  target_ = final_target(path_);
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || target_.filename().empty())) fail();
  if (exists && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail();
  }
  // A rename would get round the old file's permissions.
  if (exists && access(target_.c_str(), W_OK) != 0) fail();

  descriptor_ = open_nameless(folder_of(target_));
  if (descriptor_ < 0) {
    fs::path name = temporary_beside(target_);
    descriptor_ = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    temporary_ = std::move(name);
  }
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw OutputError("cannot write " + (path_ == "-" ? "to standard output" : path_.string()) +
                    ": " + cause);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void OutputFile::commit() {
  const fs::path folder = folder_of(target_);
  if (!target_.empty() && !flush_to_disk(descriptor_)) fail();
  if (!target_.empty() && temporary_.empty()) {
    // A link cannot replace a file, so the new one needs a name of its own for a moment.
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    fs::path name = temporary_beside(target_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    temporary_ = std::move(name);
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (target_.empty()) return;
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  flush_folder(folder);
}

void write_file(const fs::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.commit();
}

void check_can_write(const fs::path& path) {
  // Opening a pipe and closing it again would end its reader.
  if (!is_device_or_pipe(path)) const OutputFile trial(path);
}

}  // namespace hashlife
