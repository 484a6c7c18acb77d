#include <iostream>

#include "commands.h"
#include "core/json.h"
#include "core/text.h"
#include "libraries.h"
#include "tercet/tercet.h"

namespace tercet::cli {
namespace {

using nlohmann::json;

/// A device may be listed and still not start.
std::string problem_with(const DeviceInfo& info) {
  try {
    Device::open(info.id);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

json or_null(const std::string& text) { return text.empty() ? json() : json(text); }

json describe(const DeviceInfo& info) {
  return {{"id", info.id},
          {"name", info.name},
          {"backend", to_string(info.backend)},
          {"driver", info.driver},
          {"is_gpu", info.is_gpu},
          {"has_doubles", info.has_doubles},
          {"memory_bytes", info.memory_bytes},
          {"max_allocation_bytes", info.max_allocation_bytes},
          {"compute_units", info.compute_units},
          {"max_threads_per_block", info.max_threads_per_block},
          {"max_shared_bytes", info.max_shared_bytes},
          {"max_block", info.max_block},
          {"max_grid", info.max_grid},
          {"problem", or_null(problem_with(info))}};
}

void print_json(const DeviceList& list, const std::vector<Library>& libraries) {
  json report = {{"version", version()}, {"devices", json::array()}, {"missing", json::array()}};
  for (const DeviceInfo& info : list.devices) report["devices"].push_back(describe(info));
  for (const MissingBackend& missing : list.missing) {
    report["missing"].push_back({{"backend", to_string(missing.backend)}, {"reason", missing.reason}});
  }
  for (const Library& library : libraries) {
    report["libraries"].push_back({{"name", library.name},
                                   {"purpose", library.purpose},
                                   {"found", or_null(library.found)},
                                   {"problem", or_null(library.problem)}});
  }
  std::cout << detail::to_text(report, 2) << '\n';
}

void print_row(std::string label, const std::string& text) {
  label.resize(std::max<std::size_t>(label.size() + 1, 17), ' ');
  std::cout << "  " << label << text << '\n';
}

void print_text(const DeviceList& list, const std::vector<Library>& libraries) {
  using detail::cat;
  std::cout << "Tercet " << version() << "\n\nDevices\n";
  for (const DeviceInfo& info : list.devices) {
    print_row(info.id, cat(info.name, "; ", info.driver));
    print_row("", cat(info.memory_bytes >> 20, " MiB, ", info.compute_units, " compute units; per block ",
                      info.max_threads_per_block, " threads and ", info.max_shared_bytes >> 10, " KiB shared",
                      info.has_doubles ? "" : "; no doubles"));
    if (const std::string problem = problem_with(info); !problem.empty()) print_row("", "unusable: " + problem);
  }
  for (const MissingBackend& missing : list.missing)
    print_row(to_string(missing.backend), "missing: " + missing.reason);
  std::cout << "\nLibraries\n";
  for (const Library& library : libraries) {
    print_row(library.name,
              library.problem.empty() ? cat(library.found, " (", library.purpose, ')') : "missing: " + library.problem);
  }
}

}  // namespace

int devices(Arguments arguments) {
  const bool as_json = arguments.size() == 1 && arguments.front() == "--json";
  if (!as_json && !arguments.empty()) throw UsageError("devices takes only --json");
  (as_json ? print_json : print_text)(Device::list(), find_libraries());
  return 0;
}

}  // namespace tercet::cli
