#include "tools/stress/scratch.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "base/text/quote.hpp"
#include "decant/error.hpp"

namespace decant::judge {
namespace {

std::string temporary_folder() {
  const char* named = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
  return named == nullptr || *named == 0 ? "/tmp" : named;
}

void require_room(bool success) {
  if (success) return;
  const std::string cause = std::generic_category().message(errno);
  throw InputError(fmt::format("cannot write a temporary file in {}: {}; set TMPDIR to a folder",
                               text::quote(temporary_folder(), 200), cause));
}

// Leaves the position at the start.
void fill(const Descriptor& file, std::string_view bytes) {
  require_room(file.number() >= 0);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(file.number(), &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    require_room(count > 0);
    done += count;
  }
}

}  // namespace

InputFile::InputFile(const std::string& input) {
  std::string path = temporary_folder() + "/decant-XXXXXX";
  reset(mkstemp(path.data()));
  if (number() >= 0) unlink(path.c_str());
  fill(*this, input);
}

ProblemFolder::ProblemFolder(const std::string& name)
    : path_(temporary_folder() + "/decant-XXXXXX") {
  const std::string here = current_folder();
  require_room(mkdtemp(path_.data()) != nullptr);
  input_ = fmt::format("{}/{}.in", path_, name);
  output_ = fmt::format("{}/{}.out", path_, name);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(here, ignored))
    std::filesystem::create_symlink(entry, path_ / entry.path().filename(), ignored);
}

// The links go, and not what they stand for.
ProblemFolder::~ProblemFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ProblemFolder::begin_run(const std::string& input) const {
  unlink(input_.c_str());
  unlink(output_.c_str());
  fill(Descriptor(open(input_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600)), input);
}

std::string current_folder() {
  std::error_code error;
  const std::string path = std::filesystem::current_path(error);
  if (error) throw InputError("the current folder no longer exists");
  return path + "/";
}

}  // namespace decant::judge
