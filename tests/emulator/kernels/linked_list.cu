#include "bug.h"

struct Node {
  Node* next;
  long long value;
};

__global__ void link_nodes(Node* nodes, int n) {
  const int i = threadIdx.x;
  nodes[i].value = i;
  nodes[i].next = i + 1 < n ? &nodes[i + 1] : BUG(reinterpret_cast<Node*>(0xDEAD0000ULL), nullptr);
}

__global__ void linked_list(const Node* nodes, long long* sums) {
  long long sum = 0;
  for (const Node* node = &nodes[threadIdx.x]; node != nullptr; node = node->next) sum += node->value;  // fault
  sums[threadIdx.x] = sum;
}
