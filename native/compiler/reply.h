#pragma once

#include "compile/protocol.h"

namespace tercet::compiler {

/// Sends the reply and ends the process, whose memory is not worth freeing.
[[noreturn]] void finish(const compile::Reply& reply);

/// For faults met inside Clang or LLVM, through which no exception may pass.
[[noreturn]] void give_up(const compile::Failure& failure);

/// Turns LLVM's fatal errors, and a lack of memory, into replies.
void reply_to_fatal_errors();

}  // namespace tercet::compiler
