#include "files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <vector>

#include "base/text/number.hpp"
#include "base/text/quote.hpp"

namespace decant::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_input_mebibytes = 256;

bool output_begun = false;
std::vector<std::string> paths_read;

[[noreturn]] void fail(std::string_view verb, const std::string& path, int error) {
  constexpr std::size_t longest_path = 200;
  const std::string_view stream = verb == "read" ? "standard input" : "standard output";
  throw InputError(fmt::format("cannot {} {}: {}", verb,
                               path == "-" ? stream : text::quote(path, longest_path),
                               std::generic_category().message(error)));
}

// After a failed read or write. Whoever shares a pipe or terminal may have made it non-blocking.
bool worth_retrying(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd awaited{descriptor, event, 0};
  return ::poll(&awaited, 1, -1) >= 0 || errno == EINTR;
}

// Each of these returns 0 or an errno.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && !worth_retrying(descriptor, POLLOUT)) return errno;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

int write_and_close(int descriptor, std::string_view bytes) {
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, bytes);
  return ::close(descriptor) != 0 && error == 0 ? errno : error;
}

// Where a link leads, so that the file is replaced and not the link. Unless `past_descriptors`, it
// stops at /dev/fd/N.
fs::path resolved(const std::string& path, bool past_descriptors = true) {
  constexpr int most_links = 40;
  std::error_code error;
  std::error_code absent;
  fs::path target = fs::absolute(path, error);
  for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
    if (links == most_links) fail("write", path, ELOOP);
    if (!past_descriptors && fs::equivalent(target.parent_path(), "/dev/fd", absent)) return target;
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  if (!error) target = fs::weakly_canonical(target, error);
  if (error || target.empty()) fail("write", path, error ? error.value() : ENOENT);
  return target;
}

// A device or a pipe cannot be replaced, only written to.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// Replacing a file that the shell has opened, as /dev/stdout may be, would lose what it holds.
// A terminal or /dev/null can be shared.
bool is_open_as(int descriptor, const std::string& path) {
  struct stat named {};
  struct stat opened {};
  return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino && !S_ISCHR(named.st_mode);
}

// The descriptor that the shell has opened for the path: 3 for /dev/fd/3.
std::optional<int> open_descriptor(const std::string& path) {
  if (is_open_as(STDERR_FILENO, path)) return STDERR_FILENO;
  const fs::path target = resolved(path, false);
  std::error_code absent;
  if (!fs::equivalent(target.parent_path(), "/dev/fd", absent)) return std::nullopt;
  return static_cast<int>(text::to_number(target.filename().native(), {0, INT_MAX}).value_or(-1));
}

int replace_file(const fs::path& target, std::string_view bytes) {
  struct stat old {};
  const bool exists = ::stat(target.c_str(), &old) == 0;
  const mode_t mode = exists ? old.st_mode & 0777U : 0666U;
  // A run that was killed may have left its draft, and in a container it had the same id.
  fs::path draft;
  int descriptor = -1;
  for (unsigned tries = 0; descriptor < 0; ++tries) {
    draft = target.parent_path() / fmt::format(".decant-{}-{}.tmp", ::getpid(), tries);
    descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor < 0 && errno != EEXIST) return errno;
  }
  if (exists) ::fchmod(descriptor, mode);  // open() took off the umask
  int error = write_and_close(descriptor, bytes);
  if (error == 0 && ::rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) ::unlink(draft.c_str());
  return error;
}

// A file can be writable and not replaceable: a mount point, or one in a folder that is not ours.
int replace_or_overwrite(const fs::path& target, std::string_view bytes) {
  const int error = replace_file(target, bytes);
  if (error != EBUSY && error != EXDEV && error != EACCES && error != EPERM && error != EROFS) {
    return error;
  }
  return write_and_close(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666), bytes);
}

}  // namespace

Source read_source(const std::string& path) {
  if (path == "-" && std::ranges::count(paths_read, path) > 0) {
    throw InputError("two inputs cannot both come from standard input; give one as a file");
  }
  paths_read.push_back(path);
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), close);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) fail("read", path, errno);

  Source source{path == "-" ? "stdin" : text::printable(path), {}};
  if (struct stat status{}; ::fstat(::fileno(file), &status) == 0) {
    source.text.reserve(std::min<std::size_t>(status.st_size, largest_input_mebibytes << 20U));
  }
  std::array<char, 1 << 16> piece;  // NOLINT(*-member-init): clearing it would touch every page
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file);
    if (std::ferror(file) != 0) {
      if (!worth_retrying(::fileno(file), POLLIN)) fail("read", path, errno);
      std::clearerr(file);
    }
    if (source.text.size() + count > largest_input_mebibytes << 20U) {
      throw InputError(fmt::format("{} is larger than {} MiB, the most that is read", source.name,
                                   largest_input_mebibytes));
    }
    source.text.append(piece.data(), count);
  }
  return source;
}

Rules read_rules(const std::string& path, std::span<const std::string> params) {
  Rules rules{read_source(path), {}};
  for (const std::string& param : params) {
    const std::size_t sign = param.find('=');
    if (sign == std::string::npos || param[sign + 1] != '@') {
      rules.params.push_back(param);
    } else {
      rules.values.emplace_back(param.substr(0, sign),
                                lines_of(read_source(param.substr(sign + 2))));
    }
  }
  return rules;
}

void print(std::string_view bytes) {
  output_begun = true;
  if (const int error = write_all(STDOUT_FILENO, bytes)) fail("write", "-", error);
}

bool printed_anything() { return output_begun; }

void tell(std::string_view bytes) { write_all(STDERR_FILENO, bytes); }

bool is_standard_output(const std::string& path) {
  return path == "-" || is_open_as(STDOUT_FILENO, path);
}

bool overwrites(const std::string& path, const std::string& other) {
  return !is_stream(path) && !is_stream(other) && resolved(path) == resolved(other);
}

bool was_read(const std::string& path) {
  return std::ranges::any_of(paths_read, [&](const std::string& input) {
    return input == "-" ? is_open_as(STDIN_FILENO, path) : overwrites(path, input);
  });
}

void check_writable(const std::string& path) {
  if (path == "-") return;
  if (const auto descriptor = open_descriptor(path)) {
    const int flags = ::fcntl(*descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail("write", path, EBADF);
    return;
  }
  const fs::path target = resolved(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) fail("write", path, EISDIR);
  if (::access(target.c_str(), W_OK) == 0) return;
  if (errno != ENOENT || ::access(target.parent_path().c_str(), W_OK) != 0)
    fail("write", path, errno);
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail("write", path, error.value());
}

void write_file(const std::string& path, std::string_view bytes) {
  if (path == "-") return print(bytes);
  int error = 0;
  if (const auto descriptor = open_descriptor(path)) {
    error = write_all(*descriptor, bytes);
  } else if (is_stream(path)) {
    error = write_and_close(::open(path.c_str(), O_WRONLY), bytes);
  } else {
    error = replace_or_overwrite(resolved(path), bytes);
  }
  if (error != 0) fail("write", path, error);
}

}  // namespace decant::cli
