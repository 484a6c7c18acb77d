// Finds the shift between two pictures of one dot.

using Tercet;

const int Side = 64;
float[,,] pictures = new float[2, Side, Side];
pictures[0, 20, 10] = pictures[1, 23, 15] = 1;

using var gpu = Device.Open();
var both = gpu.Upload(pictures);
var plan = gpu.PlanFft(FftSpec.Real(Precision.Single, Side, Side));
var (first, second) = (gpu.Allocate<ComplexF>(plan.SpectrumShape), gpu.Allocate<ComplexF>(plan.SpectrumShape));
var picture = both.Cast<float>(Side, Side);
plan.Forward(picture, first);
plan.Forward(both.CastAt<float>(Side * Side, Side, Side), second);
gpu.LoadResource(typeof(Program).Assembly, "correlate.cl").Launch("correlate", Grid.Items(first.Length), first, second);
plan.Inverse(first, picture);
await gpu.DefaultStream.SynchronizeAsync();
long peak = gpu.Blas.Iamax(picture) - 1;

// The package's BLAS library loads.
var (three, square) = (gpu.Upload(new float[,] { { 3 } }), gpu.Allocate<float>(1, 1));
gpu.Blas.Gemm(three, three, square);
ArgumentOutOfRangeException.ThrowIfNotEqual(square.Download()[0], 9);

try
{
    gpu.Compile("not a kernel");
}
catch (CompileException)
{
    Console.WriteLine($"Tercet {Device.Version}: shift ({peak % Side}, {peak / Side})");
}
