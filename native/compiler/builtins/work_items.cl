#define SPECIAL_REGISTER(name, d, otherwise)      \
  ((d) == 0   ? __nvvm_read_ptx_sreg_##name##_x() \
   : (d) == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
   : (d) == 2 ? __nvvm_read_ptx_sreg_##name##_z() \
              : (otherwise))

__attribute__((const)) ulong __tercet_global_size(uint d);

BUILTIN size_t get_local_id(uint d) { return (uint)SPECIAL_REGISTER(tid, d, 0); }
BUILTIN size_t get_local_size(uint d) { return (uint)SPECIAL_REGISTER(ntid, d, 1); }
BUILTIN size_t get_group_id(uint d) { return (uint)SPECIAL_REGISTER(ctaid, d, 0); }
BUILTIN size_t get_num_groups(uint d) { return (uint)SPECIAL_REGISTER(nctaid, d, 1); }
BUILTIN size_t get_global_id(uint d) { return get_group_id(d) * get_local_size(d) + get_local_id(d); }
BUILTIN size_t get_global_size(uint d) { return d < 3 ? __tercet_global_size(d) : 1; }
BUILTIN size_t get_global_offset(uint d) { return 0; }
BUILTIN uint get_work_dim(void) { return 3; }

BUILTIN void barrier(cl_mem_fence_flags flags) { __syncthreads(); }
BUILTIN void mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }

// NVPTX has no address space of its own for private memory: these are generic pointers.
void __assertfail(const char* condition, const char* file, uint line, const char* function, size_t character_size);

__attribute__((always_inline)) void __tercet_assert_failed(global char* condition, global char* file, int line,
                                                           global char* function) {
  __assertfail((const char*)(size_t)condition, (const char*)(size_t)file, line, (const char*)(size_t)function, 1);
}
