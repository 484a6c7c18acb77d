using Tercet;

// With an argument it is the baseline, and never loads the library.
return args.Length > 0 || FirstResult() == 42 ? 0 : 1;

static int FirstResult()
{
    using var gpu = Device.Open("emulator");
    var x = gpu.Upload([21]);
    gpu.Compile("kernel void twice(global int* x) { *x *= 2; }").Launch("twice", Grid.Items(1), x);
    return x.Download()[0];
}
