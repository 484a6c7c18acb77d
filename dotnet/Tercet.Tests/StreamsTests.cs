namespace Tercet.Tests;

public sealed class StreamsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void EventsOrderTwoStreams()
    {
        var module = Load("basics.cl");
        (DeviceStream first, DeviceStream second) = (Gpu.CreateStream(), Gpu.CreateStream());
        var x = Gpu.Upload([1, 2]);
        Delay(module, first);
        module.Launch(first, "add", Grid.Over(x), x, 10);
        second.Wait(first.Record());
        module.Launch(second, "twice", Grid.Over(x), x);
        Same(x.Download(second), 22, 24);
    }

    [Test]
    public void ANewBufferIsReadyOnEveryStream()
    {
        var other = Gpu.CreateStream();
        Gpu.Upload(Repeated(100, 7)).Dispose();
        Delay(Load("basics.cl"), Gpu.DefaultStream);
        var zeros = Gpu.Allocate<int>(100);
        var ones = Gpu.Upload(Repeated(100, 1));
        Same(zeros.Download(other), new int[100]);
        Same(ones.Download(other), Repeated(100, 1));
    }

    [Test]
    public void ThePoolKeepsMemoryThatAnotherStreamUses()
    {
        var slow = Gpu.CreateStream();
        var x = Gpu.Allocate<int>(1000);
        Delay(Load("basics.cl"), slow);
        x.Fill(5, slow);
        x.Dispose();
        var y = Gpu.Allocate<int>(1000);
        Gpu.Synchronize();
        Holds(y, new int[1000]);
    }

    [Test]
    public void EventsTimeTheWorkBetweenThem()
    {
        var module = Load("basics.cl");
        var stream = Gpu.CreateStream();
        using DeviceEvent start = stream.Record();
        Delay(module, stream);
        using DeviceEvent end = stream.Record();
        Assert.That(end.ElapsedSince(start), Is.GreaterThan(TimeSpan.Zero));
        Assert.That(start.IsComplete && end.IsComplete);
    }

    [Test]
    public async Task CompletionCanBeAwaited()
    {
        var module = Load("basics.cl");
        var stream = Gpu.CreateStream();
        var x = Gpu.Allocate<int>(1);
        List<Task> completions = [];
        Delay(module, stream);
        for (int i = 0; i < 100; i++)
        {
            module.Launch(stream, "add", Grid.Items(1), x, 1);
            completions.Add(stream.SynchronizeAsync());
        }

        await Task.WhenAll(completions);
        Holds(x, 100);
    }

    [Test]
    public void AClosedStreamFinishesItsWork()
    {
        var stream = Gpu.CreateStream();
        var x = Gpu.Allocate<int>(3);
        Delay(Load("basics.cl"), stream);
        x.Fill(4, stream);
        stream.Dispose();
        Closed(() => x.Fill(5, stream));
        Gpu.Synchronize();
        Holds(x, 4, 4, 4);
    }

    [Test]
    public void AStreamOfAnotherDeviceIsRefused()
    {
        using var other = Device.Open(Selector);
        Refused("another device", () => Gpu.Allocate<int>(1).Fill(1, other.CreateStream()));
    }

    [Test]
    public void PinnedBuffersCopyAsynchronously()
    {
        var stream = Gpu.CreateStream();
        using var host = Gpu.AllocatePinned<int>(8);
        var x = Gpu.Allocate<int>(4);
        Counting<int>(4, 1).CopyTo(host.Memory);
        x.CopyFromAsync(host.Slice(0, 4), stream);
        Load("basics.cl").Launch(stream, "twice", Grid.Over(x), x);
        x.Slice(1, 3).CopyToAsync(host.Slice(4, 4), stream);
        stream.Synchronize();
        Same(host.Span.ToArray(), 1, 2, 3, 4, 4, 6, 8, 0);
        Refused("only 4", () => x.CopyFromAsync(host, stream));
    }

    [Test]
    public void PinnedMemoryStaysValidAfterClosing()
    {
        Span<int> memory = SpanOfAClosedBuffer();
        Gpu.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        Assert.That(memory[^1], Is.EqualTo(42));

        Span<int> SpanOfAClosedBuffer()
        {
            var host = Gpu.AllocatePinned<int>(1 << 20);
            host.Span[^1] = 42;
            host.Dispose();
            Closed(() => Gpu.Allocate<int>(1 << 20).CopyFromAsync(host));
            return host.Span;
        }
    }

    [Test]
    public void AWrappedBufferSharesMemoryAndIsNotOwned()
    {
        var x = Gpu.Upload(Counting<int>(4));
        Gpu.Synchronize();
        using (var alias = Gpu.Wrap<int>(x.Slice(1, 2).NativeHandle, 2))
        {
            Load("basics.cl").Launch("twice", Grid.Over(alias), alias);
        }

        Holds(x, 0, 2, 4, 3);
        Refused("null", () => Gpu.Wrap<int>(default, 1));
    }

    [Test]
    public void AWrappedStreamIsTheSameQueue()
    {
        if (IsOn(Backend.Emulator))
        {
            Assert.Ignore("the emulator has no native streams");
        }

        var module = Load("basics.cl");
        var stream = Gpu.CreateStream();
        var x = Gpu.Upload([1]);
        using (DeviceStream alias = Gpu.WrapStream(stream.NativeHandle))
        {
            Delay(module, alias);
            module.Launch(alias, "add", Grid.Items(1), x, 2);
        }

        Same(x.Download(stream), 3);
    }

    // Queues a few milliseconds of work, so that whatever is not ordered after it overtakes it.
    private void Delay(KernelModule module, DeviceStream stream) =>
        module.Launch(stream, "spin", Grid.Items(1), Gpu.Allocate<int>(1, stream), 2000000);
}
