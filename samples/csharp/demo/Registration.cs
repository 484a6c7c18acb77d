using Tercet;

internal sealed class Registration
{
    private readonly Device _gpu;
    private readonly KernelModule _module;
    private readonly FftPlan _plan;
    private readonly Picture _first;
    private readonly Picture _second;
    private readonly long _width;
    private readonly long _height;

    public Registration(Device gpu, string kernels, Picture first, Picture second)
    {
        (_gpu, _first, _second) = (gpu, first, second);
        _module = gpu.Load(kernels);
        // The planes hold both pictures side by side, so no two shifts look alike.
        _width = FftSpec.NextFastLength(first.Width + second.Width);
        _height = FftSpec.NextFastLength(first.Height + second.Height);
        _plan = gpu.PlanFft(FftSpec.Real(Precision.Single, _height, _width));
    }

    public (int X, int Y) FindShift()
    {
        long[] half = [.. _plan.SpectrumShape];
        using var plane = _gpu.AllocateUninitialized<float>(_plan.SignalShape);
        using var spectra = _gpu.AllocateUninitialized<ComplexF>(2 * half[0] * half[1]);
        var a = spectra.Cast<ComplexF>(half);
        var b = spectra.CastAt<ComplexF>(a.Length, half);
        foreach (var (picture, spectrum) in new[] { (_first, a), (_second, b) })
        {
            using var pixels = _gpu.Upload(picture.Rgba);
            _module.Launch("to_plane", Grid.Over(plane), pixels, picture.Width, picture.Height, plane);
            _plan.Forward(plane, spectrum);
        }

        _module.Launch("cross_power", Grid.Items(a.Length), a, b);
        _plan.Inverse(a, plane, FftInput.GiveUp);

        (long y, long x) = Math.DivRem(_gpu.Blas.Iamax(plane) - 1, _width);
        return ((int)(x < _first.Width ? x : x - _width), (int)(y < _first.Height ? y : y - _height));
    }

    public Picture Overlay(int x, int y)
    {
        using var first = _gpu.Upload(_first.Rgba);
        using var second = _gpu.Upload(_second.Rgba);
        using var panels = _gpu.Allocate<byte>(2 * first.Length);
        _module.Launch(
            "overlay", Grid.Items(2 * _first.Width, _first.Height),
            first, _first.Width, _first.Height, second, _second.Width, _second.Height, x, y, panels);
        return new Picture(2 * _first.Width, _first.Height, panels.Download());
    }
}
