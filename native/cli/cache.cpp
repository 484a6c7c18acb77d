#include <iostream>

#include "commands.h"
#include "compile/disk_cache.h"

namespace tercet::cli {

int cache(Arguments arguments) {
  const bool clears = arguments.size() == 1 && arguments.front() == "clear";
  if (!clears && !arguments.empty()) throw UsageError("cache takes only \"clear\"");
  if (clears) compile::cache_clear();
  const compile::CacheUsage usage = compile::cache_usage();
  if (!usage.is_usable) {
    std::cout << "No kernel cache: \"" << usage.folder
              << "\" cannot be made, or other users can write to it. Set TERCET_CACHE_DIR to a folder of your own.\n";
    return 1;
  }
  std::cout << usage.folder << ": " << usage.entries << " entries, " << (usage.bytes + 1023) / 1024
            << " KiB of at most " << usage.capacity / (1 << 20) << " MiB\n";
  return clears && usage.entries > 0 ? 1 : 0;
}

}  // namespace tercet::cli
