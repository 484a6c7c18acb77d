namespace Tercet.Tests;

public sealed class RandomTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void MatchesThePublishedVectors()
    {
        // Random123's kat_vectors for philox4x32-10. The offset of a 16-byte element counts the generator's blocks.
        var x = Gpu.Allocate<Complex>(1);
        DeviceRandom.Bits(x, new(0));
        Holds<uint>(x.Cast<uint>(), 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8);
        DeviceRandom.Bits(x, new(ulong.MaxValue, ulong.MaxValue, ulong.MaxValue));
        Holds<uint>(x.Cast<uint>(), 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd);
        DeviceRandom.Bits(x, new(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88));
        Holds<uint>(x.Cast<uint>(), 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1);
    }

    [Test]
    public void IsTheSameOnEveryDevice()
    {
        static int[] Drawn(Device device)
        {
            var x = device.Allocate<int>(40000);
            DeviceRandom.Uniform(x.CastAt<float>(0, 10000), new(1, 2), -3, 7);
            DeviceRandom.Normal(x.CastAt<float>(10000, 10000), new(1, 3), 0.1, 3);
            DeviceRandom.Uniform(x.CastAt<double>(10000, 5000), new(1, 4), -3, 7);
            DeviceRandom.Normal(x.CastAt<double>(15000, 5000), new(1, 5), 0.1, 3);
            return x.Download();
        }

        using var emulator = Device.Open("emulator:fast");
        Same(Drawn(Gpu), Drawn(emulator));
    }

    [Test]
    public void PiecesMakeTheSameSequence()
    {
        using var stream = Gpu.CreateStream();
        var whole = Gpu.Allocate<float>(1001);
        var pieces = Gpu.Allocate<float>(1002).Slice(1, 1001);
        DeviceRandom.Normal(whole, new(7, 1));
        DeviceRandom.Normal(pieces.Slice(0, 3), new(7, 1), stream: stream);
        DeviceRandom.Normal(pieces.Slice(3, 998), new(7, 1, Offset: 3), stream: stream);
        Holds(whole, pieces.Download(stream));
        DeviceRandom.Normal(whole, new(7, 2));
        Assert.That(whole.Download(), Is.Not.EqualTo(pieces.Download(stream)));
    }

    [Test]
    public void HasTheMomentsAskedFor()
    {
        var x = Gpu.Allocate<Complex>(20000);
        double Moment(int power) => x.Cast<double>().Download().Average(value => Math.Pow(value - 5, power));
        DeviceRandom.Normal(x, new(1), 5, 2);
        Assert.That(Moment(1), Is.EqualTo(0.0).Within(0.04));
        Assert.That(Moment(2), Is.EqualTo(4).Within(0.12));
        Assert.That(Moment(4), Is.EqualTo(48).Within(3.2));
        DeviceRandom.Uniform(x, new(1), 2, 8);
        Assert.That(Moment(1), Is.EqualTo(0.0).Within(0.04));
        Assert.That(Moment(2), Is.EqualTo(3).Within(0.06));
    }

    [Test]
    public void NeverGivesTheUpperBound()
    {
        var x = Gpu.Allocate<float>(100);
        DeviceRandom.Uniform(x, new(1), 1, MathF.BitIncrement(1));
        Holds(x, Repeated(100, 1f));
    }

    [Test]
    public void RefusesBadArguments()
    {
        var x = Gpu.Allocate<float>(4);
        DeviceRandom.Uniform(x.Slice(0, 0), new(1));
        Refused("holds int32", () => DeviceRandom.Uniform(x.Cast<int>(), new(1)));
        Refused("from 2 to 2", () => DeviceRandom.Uniform(x, new(1), 2, 2));
        Refused("no range of float32", () => DeviceRandom.Uniform(x, new(1), 0, 1e39));
        Refused("deviation -1", () => DeviceRandom.Normal(x, new(1), 0, -1));
        Refused("finite", () => DeviceRandom.Normal(x, new(1), double.NaN));
        Holds(x, 0, 0, 0, 0);
    }
}
