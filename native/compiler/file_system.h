#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include "files.h"

namespace tercet::compiler {

/// Clang's only view of the world.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(Files& files);

}  // namespace tercet::compiler
