using Tercet;

// Gives the manual's C# its `gpu`.
public abstract class OnDevice
{
    protected readonly Device gpu = Device.Open();

    [TearDown]
    public void RaiseAnyFault()
    {
        using (gpu)
        {
            gpu.Synchronize();
        }
    }
}
