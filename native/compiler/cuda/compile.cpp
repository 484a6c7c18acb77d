#include "core/text.h"
#include "cuda/device_part.h"
#include "cuda/exports.h"
#include "cuda/nvrtc.h"
#include "host/lower.h"
#include "languages.h"
#include "link.h"
#include "tercet/error.h"

namespace tercet::compiler {
namespace {

using Extent = DevicePart::Extent;

std::string missing_header_advice(const Unit& unit) {
  std::vector<std::string> names;
  for (const Inclusion& inclusion : unit.transcript().inclusions) {
    if (inclusion.path.empty() && !llvm::is_contained(names, inclusion.spelling)) names.push_back(inclusion.spelling);
  }
  if (names.empty()) return {};
  return detail::cat("note: these headers were not found, and were taken for host code's: ", detail::join(names),
                     "; if a kernel needs one, add its folder to the include directories");
}

/// A source and its device part, as Clang reads them.
class Source {
 public:
  Source(compile::Request request, Files& files)
      : request_(with_instances(std::move(request))), files_(files), whole_(request_, files), part_(whole_) {
    part_.check_brackets();
  }

  bool has_host_code() const { return part_.has_host_code(); }
  std::string write_for_nvrtc(Extent extent) const { return part_.write(extent, DevicePart::Reader::nvrtc); }

  /// A unit without errors that holds the device part.
  Unit& understand() {
    if (!part_.has_host_code()) {
      for (const Inclusion& inclusion : whole_.transcript().inclusions) {
        if (!inclusion.path.empty()) continue;
        whole_.fail_at(inclusion.directive.getBegin(),
                       inclusion.spelling + " was not found; add its folder to the include directories");
      }
      if (!whole_.errors().empty()) report(part_.errors());
    }
    if (whole_.errors().empty()) return whole_;

    compile::Request stripped = request_;
    stripped.source = part_.write(Extent::understood, DevicePart::Reader::clang);
    std::erase_if(stripped.options.defines, [](const auto& define) { return define.first != "NDEBUG"; });
    alone_.emplace(stripped, files_);
    if (alone_->errors().empty()) return *alone_;
    // The first reading knows more, such as that a missing function is the host's.
    const std::vector<SourceError> errors = part_.errors();
    report(errors.empty() ? alone_->errors() : errors, missing_header_advice(whole_));
  }

 private:
  static compile::Request with_instances(compile::Request request) {
    request.source += instantiations(request.options);
    return request;
  }

  compile::Request request_;
  Files& files_;
  Unit whole_;
  DevicePart part_;
  std::optional<Unit> alone_;
};

/// Of two errors at one place, Clang's reads the same as on the emulator.
[[noreturn]] void report_either(const std::optional<CompileError>& from_clang, const CompileError& from_nvrtc) {
  const bool agree =
      from_clang &&
      (from_nvrtc.line() == 0 || (from_clang->line() == from_nvrtc.line() && from_clang->file() == from_nvrtc.file()));
  if (!agree) throw CompileError(from_nvrtc);
  throw CompileError(detail::cat(from_clang->what(), '\n', from_nvrtc.what()), from_clang->file(), from_clang->line());
}

/// NVRTC has the last word: what Clang cannot read still compiles, without signatures.
compile::Program compile_for_gpu(const compile::Job& job, Source& source) {
  compile::Program bare = {.has_signatures = false};
  for (const std::string& name : job.request.options.template_instances) bare.kernels.push_back({name});

  std::vector<std::pair<Extent, compile::Program>> attempts;
  std::optional<CompileError> from_clang;
  try {
    attempts.emplace_back(Extent::understood, find_exports(source.understand(), job.request));
  } catch (const CompileError& error) {
    from_clang = error;
    if (source.has_host_code()) attempts = {{Extent::with_headers, bare}, {Extent::needed, bare}};
  }
  attempts.emplace_back(Extent::whole, bare);

  std::optional<CompileError> from_nvrtc;
  for (const auto& [extent, exports] : attempts) {
    try {
      return compile_with_nvrtc(job, source.write_for_nvrtc(extent), exports);
    } catch (const CompileError& error) {
      // A header that NVRTC has but cannot read, such as Thrust's, was most likely the host code's.
      const bool is_from_header =
          extent == Extent::with_headers && llvm::StringRef(error.what()).contains("cannot open source file");
      if (!from_nvrtc && !is_from_header) from_nvrtc = error;
    }
  }
  report_either(from_clang, *from_nvrtc);
}

}  // namespace

compile::Program compile_cuda(const compile::Job& job, Files& files) {
  Source source(job.request, files);
  if (job.request.target == compile::Target::cuda) return compile_for_gpu(job, source);

  Unit& unit = source.understand();
  compile::Program program = find_exports(unit, job.request);
  llvm::Module& module = unit.finish_module();
  measure_shared_memory(module, program);
  link(module, job.request.target, program);
  lower_for_host(module, job.request, program);
  return program;
}

}  // namespace tercet::compiler
