// Finds where one photograph lies in another, by phase correlation.

using System.Diagnostics;
using Tercet;

try
{
    if (args is not [string kernels, string firstPath, string secondPath, string overlayPath])
    {
        throw new ArgumentException("usage: Demo KERNELS.cl FIRST.png SECOND.png OVERLAY.png");
    }

    (Picture first, Picture second) = (Picture.Read(firstPath), Picture.Read(secondPath));
    using var gpu = Device.Open();
    var registration = new Registration(gpu, kernels, first, second);

    registration.FindShift(); // The first run also compiles the library's own kernels.
    long start = Stopwatch.GetTimestamp();
    (int x, int y) = registration.FindShift();
    TimeSpan time = Stopwatch.GetElapsedTime(start);

    registration.Overlay(x, y).Write(overlayPath);
    Console.WriteLine(
        $"C# on {gpu.Info.Id} ({gpu.Info.Name}): shift ({x}, {y}) in {time.TotalMilliseconds:F2} ms; overlay in {overlayPath}");
    return 0;
}
catch (Exception error) when (error is TercetException or ArgumentException or IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
