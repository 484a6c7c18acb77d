using System.Reflection;

namespace Tercet.Tests;

/// <summary>A suite whose cases run on each device of TERCET_TEST_DEVICES.</summary>
[TestFixtureSource(typeof(DeviceSuite), nameof(Selectors))]
public abstract class DeviceSuite(string selector)
{
    private Device? _gpu;

    public static string[] Selectors => Setting("TERCET_TEST_DEVICES", "emulator,emulator:strict,opencl,cuda").Split(',');

    protected string Selector => selector;

    protected Device Gpu => _gpu!;

    public static string DataPath(string relative)
    {
        var metadata = typeof(DeviceSuite).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>();
        return Path.Combine(Setting("TERCET_TEST_DATA", metadata.Single(entry => entry.Key == "Tests").Value!), relative);
    }

    [SetUp]
    public void OpenDevice()
    {
        try
        {
            _gpu = Device.Open(selector);
        }
        catch (DeviceUnavailableException)
            when (!Setting("TERCET_REQUIRE_DEVICES", "").Split(',').Intersect(["all", selector]).Any())
        {
            Assert.Ignore($"{selector} is missing");
        }
    }

    [TearDown]
    public void CloseDevice() => _gpu?.Dispose();

    protected bool IsOn(Backend backend) => Gpu.Info.Backend == backend;

    protected KernelModule Load(string name, CompileOptions? options = null) => Gpu.Load(DataPath($"kernels/{name}"), options);

    internal static string Setting(string name, string otherwise) =>
        Environment.GetEnvironmentVariable(name) is { Length: > 0 } value ? value : otherwise;
}
