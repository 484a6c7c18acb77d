#pragma once

#include "platform/embedded.h"

// CMakeLists.txt says what each holds.

namespace tercet {

std::span<const EmbeddedFile> kernel_headers();
std::span<const EmbeddedFile> clang_headers();
std::span<const EmbeddedFile> builtin_bitcode();
std::span<const EmbeddedFile> libclc_bitcode();

}  // namespace tercet
