// Reading and writing. Every failure is an InputError that names the file and the cause.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "decant/error.hpp"
#include "decant/puzzle.hpp"

namespace decant::cli {

// The path "-" is standard input, which can be read only once.
[[nodiscard]] Source read_source(const std::string& path);

// A rule file with its params, each NAME=VALUE or NAME=@FILE.
[[nodiscard]] Rules read_rules(const std::string& path, std::span<const std::string> params);

// Unbuffered, so that no failure goes unseen.
void print(std::string_view bytes);
[[nodiscard]] bool printed_anything();

// To standard error, where a failure has nowhere to be reported.
void tell(std::string_view bytes);

// Whether the path is "-", or another name of the file or pipe that standard output goes to.
[[nodiscard]] bool is_standard_output(const std::string& path);

// Whether write_file(path) would replace the file `other`, which need not exist yet.
[[nodiscard]] bool overwrites(const std::string& path, const std::string& other);

// Whether write_file(path) would replace a file that read_source() has read.
[[nodiscard]] bool was_read(const std::string& path);

// Refuses a path that is plainly not writable, so that a long search is not wasted on it.
void check_writable(const std::string& path);

// With the folders above it, unless it is there.
void make_folder(const std::string& path);

// Replaces the file whole or not at all, where its folder allows that. The path "-" is standard
// output, and /dev/fd/N is written as the shell opened it.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace decant::cli
