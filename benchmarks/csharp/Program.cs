// Tercet's side of each row of the benchmark, from C#.

using Tercet;

Dictionary<string, Device> devices = [];
Baseline.Start("C#", args.FirstOrDefault(""));
while (Baseline.Next() is string name)
{
    if (!devices.TryGetValue(Baseline.Device, out Device? gpu))
    {
        devices[Baseline.Device] = gpu = Device.Open(Baseline.Device);
    }

    Measure(gpu, name);
    GC.Collect(); // Frees the row's buffers and arrays.
    GC.WaitForPendingFinalizers();
}

return Baseline.Finish();

static void Measure(Device gpu, string name)
{
    Action work = Rows.Prepare(name, gpu, Baseline.Size());
    for (int repeats = Baseline.Repeats(); Baseline.Again();)
    {
        for (int i = 0; i < repeats; i++)
        {
            work();
        }

        gpu.DefaultStream.Synchronize();
    }
}
