#include "bug.h"

struct Account {
  int lock, entries, balance;
};

__global__ void ledger(Account* accounts, const int* amounts) {
  const int amount = amounts[blockIdx.x * blockDim.x + threadIdx.x];
  Account& account = accounts[amount & 3];
  while (atomicCAS(&account.lock, 0, 1) != 0) {}  // fault
  __threadfence();
  BUG(if (amount < 0) return, );
  account.entries += 1;
  account.balance += amount;
  __threadfence();
  atomicExch(&account.lock, 0);
}
