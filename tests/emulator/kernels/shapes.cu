#include "bug.h"

struct Shape {
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};

struct Triangle : Shape {
  __device__ explicit Triangle(int side) : side(side) {}
  __device__ int area() const override { return side * side / 2; }
  int side;
};

__global__ void shapes(int* x) {
  const int side = x[threadIdx.x];
  const Square square(side);
  const Triangle triangle(side);
  const Shape* shape = nullptr;
  if (side % 2 == 0) shape = &square;
  if (BUG(side % 2 == 1, side % 2 != 0)) shape = &triangle;
  x[threadIdx.x] = shape->area();  // fault
}
