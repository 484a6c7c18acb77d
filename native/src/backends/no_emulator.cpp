#include "backends/backend.h"

namespace tercet::backend {

Discovery discover_emulator() { return {{}, "this build has no emulator"}; }

}  // namespace tercet::backend
