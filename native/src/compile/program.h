#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tercet/compile_options.h"
#include "tercet/element.h"
#include "tercet/grid.h"

// What goes into a compile and what comes out. The library and tercetc share these types.

namespace tercet::compile {

enum class Language : std::uint8_t {
  opencl_c,
  cuda,
  nvidia_binary,  ///< PTX, cubin or fatbin, which goes to the driver as it is.
};

/// Each target fixes what `Program::code` is and how its kernels are called. Source sees one of the macros
/// __TERCET_CUDA__, __TERCET_OPENCL__ and __TERCET_EMULATOR__.
enum class Target : std::uint8_t {
  /// PTX or a cubin. An OpenCL C kernel takes a `local` pointer as a 32-bit byte offset into dynamic shared memory,
  /// and after its own parameters one struct of three 64-bit work-item counts, which `get_global_size` reports.
  cuda,
  /// OpenCL C with its includes and defines inlined. After its own parameters a kernel takes one struct of 64-bit
  /// values: the three work-item counts, then a byte offset for each `Parameter::Kind::pointer` in order.
  opencl,
  /// Host objects, as backends/emulator loads them.
  emulator_fast,
  emulator_checked,
  emulator_strict,
};

struct Request {
  Language language = Language::opencl_c;
  Target target = Target::cuda;
  int cuda_architecture = 0;  ///< 90 for compute capability 9.0.
  std::string source;
  CompileOptions options;         ///< `name` is set; quoted includes are first looked for beside it.
  std::string opencl_extensions;  ///< The device's CL_DEVICE_EXTENSIONS, for Target::opencl.
};

inline bool is_emulator(Target target) { return target != Target::cuda && target != Target::opencl; }

/// A parameter's type, or the type that it points to.
struct ValueType {
  enum class Kind : std::uint8_t {
    number,  ///< A scalar or vector of `scalar`. An enum is its integer; cuComplex and float2 have two lanes.
    boolean,
    half,  ///< A scalar or vector of 16-bit floats.
    record,
    any,  ///< void, or an incomplete type.
  };

  Kind kind = Kind::any;
  ElementType scalar = ElementType::opaque;
  std::int32_t lanes = 1;
  std::int64_t size = 1;
  std::int64_t alignment = 1;
};

struct Parameter {
  enum class Kind : std::uint8_t {
    value,
    pointer,  ///< To global or constant memory.
    local,    ///< To local memory.
    unknown,  ///< Only `type.size` is known.
  };

  std::string name;
  std::string type_name;  ///< As a user would write it: "global const float*".
  Kind kind = Kind::unknown;
  ValueType type;
};

struct KernelSignature {
  std::string name;    ///< As in the source, with namespaces and template arguments: "image::scale<float>".
  std::string symbol;  ///< As in the code.
  std::vector<Parameter> parameters;
  /// It is CUDA C++, or uses barriers or local memory, so the caller must state the block size.
  bool needs_block_size = true;
  /// Work-items past the counts return at once and nothing sees the difference, so a grid may be rounded up.
  bool can_pad = false;
  std::optional<Dim3> required_block;  ///< From reqd_work_group_size.
  std::int64_t static_shared_bytes = 0;
  std::optional<std::int64_t> max_threads;  ///< From __launch_bounds__.
};

/// A `__constant__` or `__device__` variable.
struct Variable {
  std::string name;
  std::string symbol;
};

struct Program {
  std::string code;
  /// False for code that only NVIDIA's tools can read. `kernels` then holds just the names of template instances, and
  /// the driver gives the rest.
  bool has_signatures = true;
  std::vector<KernelSignature> kernels;
  std::vector<Variable> variables;
};

}  // namespace tercet::compile
