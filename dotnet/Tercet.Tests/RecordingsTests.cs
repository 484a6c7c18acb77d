namespace Tercet.Tests;

public sealed class RecordingsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void RunOnlyWhenReplayed()
    {
        var module = Load("basics.cl");
        var x = Gpu.Upload([1, 2]);
        using Recording recording = Gpu.Record(stream =>
        {
            for (int amount = 1; amount <= 3; amount++)
            {
                module.Launch(stream, "add", Grid.Over(x), x, amount);
            }

            module.Launch(stream, "twice", Grid.Over(x), x);
        });
        Holds(x, 1, 2);
        recording.Replay();
        recording.Replay();
        Holds(x, 40, 44);
    }

    [Test]
    public void HoldCopiesFillsFftsAndBlas()
    {
        var plan = Gpu.PlanFft(FftSpec.Real(Precision.Single, 4));
        var input = Gpu.Allocate<float>(3);
        var x = Gpu.Allocate<float>(5).Slice(1, 4);
        var spectrum = Gpu.Allocate<ComplexF>(3);
        var peak = Gpu.Allocate<long>(1);
        using Recording recording = Gpu.Record(stream =>
        {
            x.Fill(1, stream);
            input.CopyTo(x, stream);
            plan.Forward(x, spectrum, stream);
            plan.Inverse(spectrum, x, stream);
            Gpu.Blas.IamaxInto(x, peak, stream: stream);
        });
        foreach (int place in new[] { 2, 0 })
        {
            float[] values = [1, 1, 1];
            values[place] = -5;
            input.CopyFrom(values);
            recording.Replay();
            Holds(peak, place + 1);
            Holds(x.Slice(place, 1), -20);
        }
    }

    [Test]
    public void KeepWhatTheyUseAlive()
    {
        var module = Load("basics.cl");
        var x = Gpu.Upload([1f, 2f]);
        using var y = Gpu.Allocate<float>(2);
        Recording recording = Gpu.Record(stream => module.Launch(stream, "saxpy", Grid.Over(y), y, x, 2));
        x.Dispose();
        module.Dispose();
        Gpu.Synchronize();
        using var other = Gpu.Upload([9f, 9f]);
        var stream = Gpu.CreateStream();
        recording.Replay(stream);
        recording.Dispose();
        Same(y.Download(stream), 2, 4);
        Closed(() => recording.Replay());
        Assert.That(Gpu.MemoryUsage.InUseBytes, Is.EqualTo(y.SizeInBytes + other.SizeInBytes));
    }

    [Test]
    public void RefuseWhatInvolvesTheHost()
    {
        var x = Gpu.Upload([1f]);
        using Recording recording = Gpu.Record(stream =>
        {
            Refused("cannot be recorded", () => x.Download(stream));
            Refused("cannot be recorded", () => x.CopyFrom([2], stream));
            Refused("cannot be recorded", () => Gpu.Blas.Iamax(x, stream));
            Refused("cannot be recorded", stream.Synchronize);
            x.Fill(3, stream);
        });
        recording.Replay();
        Holds(x, 3);
    }

    [Test]
    public void EachLaunchSeesAllOfTheOneBefore()
    {
        const int count = 10000;
        var module = Gpu.Compile("""
            kernel void shift(global int* restrict to, global const int* restrict from, int by) {
              to[get_global_id(0)] = from[(get_global_id(0) + by) % get_global_size(0)] + 1;
            }
            """);
        var x = Gpu.Upload(Counting<int>(count));
        var y = Gpu.Allocate<int>(count);
        using Recording recording = Gpu.Record(stream =>
        {
            for (int i = 0; i < 10; i++)
            {
                module.Launch(stream, "shift", Grid.Over(x), y, x, 3000);
                module.Launch(stream, "shift", Grid.Over(x), x, y, 4000);
            }
        });
        for (int i = 0; i < 5; i++)
        {
            recording.Replay();
        }

        Holds(x, Counting<int>(count, 100));
    }

    [Test]
    public void MayBeEmpty()
    {
        var x = Gpu.Upload([1]);
        Gpu.Record(_ => { }).Replay();
        Holds(x, 1);
    }
}
