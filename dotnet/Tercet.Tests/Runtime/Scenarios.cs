using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Tercet.Tests;

/// <summary>What the processes that <see cref="ProcessTests"/> starts do.</summary>
internal static class Scenarios
{
    internal const string Option = "--scenario";

    internal static void Play(string name, string selector)
    {
        Action<string> scenario = name switch
        {
            nameof(ProcessTests.ExitsWithNothingClosed) => AbandonEverything,
            nameof(ProcessTests.MayKeepItsCacheUnderAnyName) => AbandonEverything,
            nameof(ProcessTests.KeepsItsSignalHandlers) => FaultAroundTheDrivers,
            nameof(ProcessTests.MayUseADecimalComma) => WorkInGerman,
            nameof(ProcessTests.IsToldWhereToPutTheNativeLibrary) => ReportAFailedOpen,
            nameof(ProcessTests.StaysFlatInASoak) => Soak.Run,
            _ => throw new ArgumentException(name),
        };
        scenario(selector);
    }

    private static void AbandonEverything(string selector)
    {
        StartWork();
        GC.Collect();

        [MethodImpl(MethodImplOptions.NoInlining)]
        void StartWork()
        {
            var gpu = Device.Open(selector);
            var module = gpu.Load(DeviceSuite.DataPath("kernels/basics.cl"));
            var x = gpu.Upload([1]);
            module.Launch("twice", Grid.Items(1), x);
            Console.Write(x.Download()[0]);
            module.Launch("spin", Grid.Items(1), x, 50000000);
            x.CopyToAsync(gpu.AllocatePinned<int>(1));
            _ = gpu.DefaultStream.SynchronizeAsync();
        }
    }

    private static void FaultAroundTheDrivers(string selector)
    {
        Device.List();
        Fault(0, null);
        using var gpu = Device.Open(selector);
        var module = gpu.Compile("kernel void divide(global int* x) { x[0] = 7 / x[1]; }");
        Fault(0, null);
        try
        {
            module.Launch("divide", Grid.Items(1), gpu.Allocate<int>(2));
            gpu.Synchronize();
        }
        catch (KernelFaultException fault) when (fault.Kind == FaultKind.DivisionByZero)
        {
            // Only the emulator notices.
        }

        Fault(0, null);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Fault(int zero, string? nothing)
    {
        foreach (Func<int> attempt in new Func<int>[] { () => 1 / zero, () => nothing!.Length })
        {
            try
            {
                Console.Write(attempt());
            }
            catch (SystemException error)
            {
                Console.Write($"{error.GetType().Name} ");
            }
        }
    }

    private static void WorkInGerman(string selector)
    {
        const int all = 6;
        if (SetLocale(all, Encoding.ASCII.GetBytes("de_DE.UTF-8\0")) == 0)
        {
            Console.Write("no locale");
            return;
        }

        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = "," } };
        using var gpu = Device.Open(selector);
        var x = gpu.Upload([4f]);
        gpu.Compile("kernel void f(global float* x) { *x *= HALF; }", new CompileOptions().Define("HALF", 0.5f))
            .Launch("f", Grid.Items(1), x);
        var wave = gpu.Upload([.. Counting<int>(17).Select(k => (ComplexF)Complex.FromPolarCoordinates(1, Math.Tau * k / 17))]);
        gpu.PlanFft(FftSpec.Complex(Precision.Single, 17)).Forward(wave, wave);
        Console.Write($"{x.Download()[0]:F1} {wave.Download()[1].Real:F1} {Marshal.PtrToStringUTF8(SetLocale(all, null))}");
    }

    private static void ReportAFailedOpen(string selector)
    {
        try
        {
            Device.Open(selector);
        }
        catch (DeviceUnavailableException error)
        {
            Console.Write(error.Message);
        }
    }

    [DllImport("libc", EntryPoint = "setlocale")]
    private static extern nint SetLocale(int category, byte[]? name);
}
