#pragma once

#include "host/common.h"

namespace tercet::compiler::host {

/// Mends each use that its definition does not dominate, by computing the value again or keeping it in `frame`. All of
/// `dispatch` and the entry block comes before every use. Returns the size of the frame.
std::int64_t keep_across_suspensions(Function& sweep, const BasicBlock& dispatch, Value* frame);

}  // namespace tercet::compiler::host
