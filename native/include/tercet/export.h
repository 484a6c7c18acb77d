#pragma once

#define TERCET_API __attribute__((visibility("default")))

namespace tercet::detail {
/// The library's own door to the state behind a public handle.
struct Access;
}  // namespace tercet::detail
