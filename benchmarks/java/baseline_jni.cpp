// The native methods of Baseline.java.

#include <jni.h>

#include "bench.h"

extern "C" {

JNIEXPORT void Java_Baseline_start(JNIEnv* env, jclass, jstring filter) {
  const char* text = env->GetStringUTFChars(filter, nullptr);
  bench_start("Java", text);
  env->ReleaseStringUTFChars(filter, text);
}

JNIEXPORT jstring Java_Baseline_next(JNIEnv* env, jclass) {
  const char* work = bench_next();
  return work != nullptr ? env->NewStringUTF(work) : nullptr;
}

JNIEXPORT jstring Java_Baseline_device(JNIEnv* env, jclass) { return env->NewStringUTF(bench_device()); }
JNIEXPORT jlong Java_Baseline_size(JNIEnv*, jclass) { return bench_size(); }
JNIEXPORT jlong Java_Baseline_offset(JNIEnv*, jclass) { return bench_offset(); }
JNIEXPORT jint Java_Baseline_repeats(JNIEnv*, jclass) { return bench_repeats(); }
JNIEXPORT jboolean Java_Baseline_again(JNIEnv*, jclass) { return bench_again(); }
JNIEXPORT jint Java_Baseline_finish(JNIEnv*, jclass) { return bench_finish(); }
}
