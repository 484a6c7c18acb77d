#include "core/selector.h"

#include <algorithm>
#include <optional>

#include "core/text.h"
#include "platform/system.h"
#include "tercet/device.h"
#include "tercet/error.h"

namespace tercet {
namespace {

using backend::Candidate;
using detail::cat;
using Candidates = std::vector<const Candidate*>;

constexpr std::array backends = {Backend::cuda, Backend::opencl, Backend::emulator};

template <backend::Discovery (*discover)()>
const backend::Discovery& once() {
  static const auto& found = *new backend::Discovery(discover());  // Threads may outlive static destructors.
  return found;
}

const backend::Discovery& discovered(Backend backend) {
  if (backend == Backend::cuda) return once<backend::discover_cuda>();
  return backend == Backend::opencl ? once<backend::discover_opencl>() : once<backend::discover_emulator>();
}

/// One part of a selector, in lower case.
struct Choice {
  std::string text;
  std::optional<Backend> backend;  ///< None for "gpu".
  std::string detail;              ///< What follows the colon.
};

Choice parse_choice(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  Choice choice{detail::lower_case(text.substr(0, text.find_last_not_of(" \t\r\n") + 1)), {}, {}};
  if (choice.text == "gpu") return choice;
  const std::size_t colon = choice.text.find(':');
  if (colon != std::string::npos) choice.detail = choice.text.substr(colon + 1);
  for (const Backend backend : backends) {
    if (choice.text.substr(0, colon) == to_string(backend)) choice.backend = backend;
  }
  const bool bad_mode = choice.backend == Backend::emulator && choice.detail != "strict" && choice.detail != "fast";
  if (!choice.backend || (colon != std::string::npos && (choice.detail.empty() || bad_mode))) {
    detail::fail("open", '"', choice.text, "\" names no device; use cuda, opencl, either with :NUMBER or :NAME, gpu, ",
                 "emulator, emulator:strict or emulator:fast");
  }
  return choice;
}

std::vector<Choice> parse(std::string_view selector) {
  std::vector<Choice> choices;
  for (std::size_t start = 0; start <= selector.size();) {
    const std::size_t end = std::min(selector.find(',', start), selector.size());
    choices.push_back(parse_choice(selector.substr(start, end - start)));
    start = end + 1;
  }
  return choices;
}

bool matches(const Choice& choice, const DeviceInfo& info) {
  if (!choice.backend) return info.is_gpu;
  if (info.backend == Backend::emulator) return info.id == choice.text;
  if (choice.detail.empty()) return true;
  if (choice.detail.find_first_not_of("0123456789") == std::string::npos) return info.id == choice.text;
  return detail::lower_case(info.name + ' ' + info.driver).find(choice.detail) != std::string::npos;
}

/// Adds the back end's matching devices, GPUs first, or says in `reasons` why there are none.
void search(Backend backend, const Choice& choice, Candidates& found, std::vector<std::string>& reasons) {
  const backend::Discovery& discovery = discovered(backend);
  if (discovery.failed) detail::fail<DeviceUnavailableError>("open", discovery.missing_reason);
  std::vector<std::string> present;
  const auto first = std::ssize(found);
  for (const Candidate& candidate : discovery.devices) {
    if (matches(choice, candidate.info)) found.push_back(&candidate);
    present.push_back(cat(candidate.info.id, " (", candidate.info.name, ')'));
  }
  std::stable_partition(found.begin() + first, found.end(), [](const Candidate* c) { return c->info.is_gpu; });
  if (std::ssize(found) > first) return;
  reasons.push_back(present.empty() ? discovery.missing_reason
                                    : cat('"', choice.text, "\" matches none of ", detail::join(present)));
}

Candidates search(const Choice& choice, bool all, std::vector<std::string>& reasons) {
  Candidates found;
  search(choice.backend.value_or(Backend::cuda), choice, found, reasons);
  if (choice.backend || (!found.empty() && !all)) return found;

  const auto cuda_count = std::ssize(found);
  search(Backend::opencl, choice, found, reasons);
  if (cuda_count > 0) {
    // NVIDIA's OpenCL lists the same GPUs again.
    const auto again = [](const Candidate* c) { return c->info.driver.find("NVIDIA") != std::string::npos; };
    found.erase(std::remove_if(found.begin() + cuda_count, found.end(), again), found.end());
  }
  return found;
}

[[noreturn]] void fail_to_find(std::string_view selector, const std::vector<std::string>& reasons) {
  detail::fail<DeviceUnavailableError>("open", "no device for \"", selector, "\": ", detail::join(reasons, "; "));
}

Candidates first_present(std::string_view given, bool all) {
  std::string selector = given.empty() ? platform::environment("TERCET_DEVICE") : std::string(given);
  if (selector.empty()) selector = "gpu,emulator";
  std::vector<std::string> reasons;
  for (const Choice& choice : parse(selector)) {
    Candidates found = search(choice, all, reasons);
    if (!found.empty()) return found;
  }
  fail_to_find(selector, reasons);
}

}  // namespace

const Candidate& detail::select_one(std::string_view selector) { return *first_present(selector, false).front(); }

Candidates detail::select_all(std::string_view selector) {
  if (selector.empty()) return first_present(selector, true);
  Candidates all;
  for (const Choice& choice : parse(selector)) {
    std::vector<std::string> reasons;
    const Candidates found = search(choice, true, reasons);
    if (found.empty()) fail_to_find(choice.text, reasons);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

DeviceList Device::list() {
  DeviceList list;
  for (const Backend backend : backends) {
    const backend::Discovery& discovery = discovered(backend);
    for (const Candidate& candidate : discovery.devices) list.devices.push_back(candidate.info);
    if (discovery.devices.empty()) list.missing.push_back({backend, discovery.missing_reason});
  }
  return list;
}

}  // namespace tercet
