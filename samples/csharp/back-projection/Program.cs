// Reconstructs a slice of a head from its X-ray projections, by filtered back-projection.

using System.Numerics;
using StbImageWriteSharp;
using Tercet;

const int Size = 256;
const int Angles = 360;
const int Padded = 2 * Size; // The filter's tails must not wrap round.

if (args is not [string picturePath])
{
    Console.Error.WriteLine("usage: BackProjection SLICE.png");
    return 1;
}

double[] angles = [.. Enumerable.Range(0, Angles).Select(step => Math.PI * step / Angles)];

using var gpu = Device.Open();
using var module = gpu.LoadResource(typeof(Program).Assembly, "tomography.cl");
using var plan = gpu.PlanFft(FftSpec.Real(Precision.Single, Padded).Batch(Angles));
using var sinogram = gpu.Upload(Phantom.Scan(angles, Size));
using var directions = gpu.Upload([.. angles.Select(angle => (ComplexF)Complex.FromPolarCoordinates(1, angle))]);
using var response = gpu.Upload([.. Enumerable.Range(0, Padded / 2 + 1).Select(bin => Ramp(bin) / Padded)]);
using var rows = gpu.Allocate<float>(plan.SignalShape);
using var spectra = gpu.Allocate<ComplexF>(plan.SpectrumShape);
using var slice = gpu.Allocate<float>(Size, Size);
using var grey = gpu.Allocate<byte>(Size, Size);

Layout.Pad(sinogram, rows, [new Padding(Size / 2, Size / 2)]);
plan.Forward(rows, spectra);
module.Launch("filter_rows", Grid.Over(spectra), spectra, response);
plan.Inverse(spectra, rows, FftInput.GiveUp);
module.Launch("back_project", Grid.Over(slice), rows, Padded, directions, Angles, slice);
Elementwise.Map("clamp(density, 0, 1) * 255 + 0.5f", [slice], grey);

try
{
    using FileStream file = File.Create(picturePath);
    new ImageWriter().WritePng(grey.Download(), Size, Size, ColorComponents.Grey, file);
}
catch (Exception error) when (error is IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

Console.WriteLine($"{gpu.Info.Id}: {Size} x {Size} pixels from {Angles} projections, in {picturePath}");
return 0;

// The transform of the Ram-Lak filter's taps. Sampling |f| itself would shift every density.
static float Ramp(int bin)
{
    double sum = 0.25;
    for (int tap = 1; tap < Padded / 2; tap += 2)
    {
        sum -= 2 * Math.Cos(2 * Math.PI * bin * tap / Padded) / Math.Pow(Math.PI * tap, 2);
    }

    return (float)sum;
}
