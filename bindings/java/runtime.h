#pragma once

#include <jni.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glue/runtime.h"
#include "tercet/host_array.h"

namespace tercet::glue {

std::string from_java(JNIEnv* env, jbyteArray array);
jbyteArray to_java(JNIEnv* env, std::string_view bytes);
jlongArray to_java(JNIEnv* env, std::span<const std::int64_t> words);

ManagedObject retain(JNIEnv* env, jobject object);

/// A copy of a long[], on the stack if it is short.
class Words {
 public:
  std::span<const std::int64_t> read(JNIEnv* env, jlongArray array);

 private:
  std::array<std::int64_t, 64> few_;
  std::vector<std::int64_t> many_;
};

/// The memory behind a dev.tercet.HostArray: a direct buffer's, or a heap array's, which is locked only on demand.
class JavaMemory final : public MovableMemory {
 public:
  HostInput input(JNIEnv* env, jobject host_array);
  HostOutput output(JNIEnv* env, jobject host_array);

  /// Gives both one `movable` if they lie in one heap array, so that the core can see whether they overlap.
  static void unify(HostInput& input, const HostOutput& output);

  void* lock() override;
  void unlock() noexcept override;

 private:
  template <class Result>
  Result open(JNIEnv* env, jobject host_array, jint release_mode);

  JNIEnv* env_ = nullptr;
  jarray array_ = nullptr;
  void* elements_ = nullptr;
  jint release_mode_ = 0;
};

}  // namespace tercet::glue
