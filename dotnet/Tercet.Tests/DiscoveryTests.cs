namespace Tercet.Tests;

public sealed class DiscoveryTests
{
    [Test]
    public void EveryBackendHasADeviceOrAReason()
    {
        DeviceList list = Device.List();
        var present = list.Devices.Select(info => info.Backend).Distinct();
        Assert.That(present.Concat(list.Missing.Select(entry => entry.Backend)), Is.EquivalentTo(Enum.GetValues<Backend>()));
        Assert.That(list.Missing.Select(entry => entry.Reason), Has.None.Empty);
    }

    [Test]
    public void ListedDevicesOpenByTheirId()
    {
        foreach (DeviceInfo info in Device.List().Devices)
        {
            using var device = Device.Open(info.Id);
            Assert.That(device.Info.Name, Is.EqualTo(info.Name));
        }
    }

    [Test]
    public void AListGivesTheOrderOfPreference()
    {
        using var device = Device.Open("cuda:99, Emulator:Strict,emulator");
        Assert.That(device.Info.Id, Is.EqualTo("emulator:strict"));
    }

    [Test]
    public void TheDefaultAlwaysOpens()
    {
        using var device = Device.Open();
        Holds(device.Upload([1, 2]), 1, 2);
    }

    [Test]
    public void AMissingDeviceIsAnError() => Raises<DeviceUnavailableException>("cuda:99", () => Device.Open("cuda:99"));

    [Test]
    public void AnUnknownSelectorIsRefused()
    {
        Refused("emulator:strict", () => Device.Open("emulator,vulkan"));
        Refused("names no device", () => Device.Open("emulator:slow"));
    }
}
