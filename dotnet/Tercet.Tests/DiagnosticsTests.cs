using System.Collections.Concurrent;
using System.Text.Json;

namespace Tercet.Tests;

public sealed class DiagnosticsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ATraceHoldsCopiesLaunchesAndCompiles()
    {
        using var folder = new TemporaryFolder();
        string path = Path.Combine(folder.Root, "Zoë 测试 😀.json");
        var x = Gpu.Upload([1, 2]);
        Diagnostics.StartTrace(path);
        Load("basics.cl").Launch("twice", Grid.Over(x), x);
        Holds(x, 2, 4);
        Diagnostics.StopTrace();

        using var trace = JsonDocument.Parse(File.ReadAllText(path));
        string[] names = [.. trace.RootElement.EnumerateArray().Select(entry => entry.GetProperty("name").GetString()!)];
        Assert.That(names, Has.One.EndsWith("basics.cl"));
        // Once on the thread's row, and once on the stream's.
        Assert.That(names, Has.Exactly(2).EqualTo("launch twice"));
        Assert.That(names, Has.Exactly(2).EqualTo("copy to array"));
        Refused("cannot write", () => Diagnostics.StartTrace(Path.Combine(folder.Root, "missing/trace.json")));
    }

    [Test]
    public void MessagesGoToTheLogHandler()
    {
        ConcurrentQueue<(LogSeverity Level, string Text)> messages = [];
        Diagnostics.SetLogHandler((level, text) =>
        {
            messages.Enqueue((level, text));
            throw new InvalidOperationException("a broken logger");
        });
        Device.Open(Selector).Dispose();
        Diagnostics.SetLogHandler(null);
        Device.Open(Selector).Dispose();
        Assert.That(messages.Single(each => each.Level == LogSeverity.Information).Text, Does.Contain($"opened {Gpu.Info.Id}"));
    }
}
