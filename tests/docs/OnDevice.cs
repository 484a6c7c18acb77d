using Tercet;

// Gives the manual's C# its `gpu`.
public abstract class OnDevice
{
    protected readonly Device gpu = Device.Open();

    // NUnit leaves the folder that it was started in, where the pages' files are.
    [SetUp]
    public void ReturnToTheStartingFolder() => Environment.CurrentDirectory = Environment.GetEnvironmentVariable("PWD")!;

    [TearDown]
    public void RaiseAnyFault()
    {
        using (gpu)
        {
            gpu.Synchronize();
        }
    }
}
