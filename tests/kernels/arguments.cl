#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  uchar first;
  double middle;
  uchar last;
} Padded;

kernel void sum_fields(global double* sum, int before, Padded value) {
  *sum = before + value.first + value.middle + value.last;
}

kernel void sum_records(global const Padded* records, global double* sums) {
  const Padded record = records[get_global_id(0)];
  sums[get_global_id(0)] = record.first + record.middle + record.last;
}

kernel void numbers(global double* out, char c, ushort u, int i, uint v, long l, float f, double d) {
  out[0] = c, out[1] = u, out[2] = i, out[3] = v, out[4] = l, out[5] = f, out[6] = d;
}

kernel void is_null(global const int* maybe, global int* answer) { *answer = maybe == 0; }

kernel void first_byte(global const void* anything, global int* answer) { *answer = *(global const uchar*)anything; }
