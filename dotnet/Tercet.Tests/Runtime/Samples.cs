using System.Collections;
using System.Linq.Expressions;
using System.Reflection;

namespace Tercet.Tests;

/// <summary>A good value of any type that the library takes, on an emulator of its own.</summary>
internal sealed class Samples : IDisposable
{
    private const int Count = 4;
    private static readonly float[] Numbers = [1, 2, 3, 4];
    private readonly Device _gpu = Device.Open("emulator");
    private readonly TemporaryFolder _folder = new();
    private readonly Dictionary<(Type, int), object?> _made = [];

    /// <summary>If set, the handles are closed ones of its device.</summary>
    internal Samples? Source { get; init; }

    internal static Type Close(Type type) =>
        type.IsGenericTypeDefinition ? type.MakeGenericType(Repeated(type.GetGenericArguments().Length, typeof(float))) : type;

    internal static IEnumerable<MethodBase> Members(Type type) => type
        .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly)
        .Select(method => method.IsGenericMethod ? Close(method) : method)
        .Concat<MethodBase>(type.GetConstructors());

    /// <summary>An array for a span, and the value for a reference.</summary>
    internal static Type Boxable(Type type) =>
        type.IsByRefLike ? type.GenericTypeArguments[0].MakeArrayType() : type.IsByRef ? type.GetElementType()! : type;

    internal object? Get(Type type, int position)
    {
        if (!_made.TryGetValue((type, position), out object? value))
        {
            _made[(type, position)] = value = (Source is null || type == typeof(Device) ? this : Source).Make(type);
            if (Source is not null)
            {
                (value as IDisposable)?.Dispose();
            }
        }

        return value;
    }

    internal void Reset()
    {
        _gpu.Synchronize();
        foreach (object? value in _made.Values)
        {
            (value as DeviceBuffer<float>)?.CopyFrom(Numbers);
            if (value is float[] array)
            {
                Numbers.CopyTo(array, 0);
            }
        }
    }

    internal bool AreUnchanged()
    {
        _gpu.Synchronize();
        return _made.Values.Select(value => (value as DeviceBuffer<float>)?.Download() ?? value).OfType<float[]>()
            .All(Numbers.SequenceEqual);
    }

    public void Dispose()
    {
        _gpu.Dispose();
        _folder.Dispose();
    }

    private static MethodInfo Close(MethodInfo method)
    {
        foreach (Type type in new[] { typeof(float), typeof(int), typeof(ComplexF) })
        {
            try
            {
                return method.MakeGenericMethod(Repeated(method.GetGenericArguments().Length, type));
            }
            catch (ArgumentException)
            {
                // The type does not meet its constraints.
            }
        }

        throw new NotSupportedException($"Samples.Close needs a type for {method}");
    }

    private object? Make(Type type) => type switch
    {
        _ when type == typeof(Device) => _gpu,
        _ when type == typeof(DeviceGroup) => DeviceGroup.Open("emulator"),
        _ when type == typeof(DeviceBuffer) => _gpu.Allocate<float>(Count),
        _ when type == typeof(PinnedBuffer) => _gpu.AllocatePinned<float>(Count),
        _ when type == typeof(DeviceStream) => _gpu.CreateStream(),
        _ when type == typeof(KernelModule) => _gpu.Compile("kernel void nothing() {}"),
        _ when type == typeof(Kernel) => ((KernelModule)Make(typeof(KernelModule))!).Kernel("nothing"),
        _ when type == typeof(ImageKernel) => new ImageKernel(_gpu, "kernel void nothing() {}", "nothing"),
        _ when type == typeof(FftSpec) => FftSpec.Complex(Precision.Single, Count / 2),
        _ when type == typeof(Convolution<float>) => _gpu.PlanConvolution<float>([Count], [1]),
        _ when type == typeof(Recording) => _gpu.Record(_ => { }),
        _ when type == typeof(Grid) => Grid.Items(1),
        _ when type == typeof(Assembly) => typeof(Samples).Assembly,
        _ when type == typeof(string) => Path.Combine(_folder.Root, "sample"),
        _ when type == typeof(long[]) => new long[] { Count },
        _ when type == typeof(KernelArg[]) => Array.Empty<KernelArg>(),
        _ when type == typeof((string, KernelArg)[]) => Array.Empty<(string, KernelArg)>(),
        _ when type == typeof(long) || type == typeof(int) => Convert.ChangeType(1, type, null),
        { IsArray: true } => MakeArray(type),
        { IsValueType: true } => Activator.CreateInstance(type),
        _ when type.IsAssignableTo(typeof(IEnumerable)) => MakeArray(type.GenericTypeArguments[0].MakeArrayType()),
        { IsInterface: true } => null,
        _ when type == typeof(object) => null,
        _ when type.IsAssignableTo(typeof(Delegate)) => MakeDelegate(type),
        { Name: "DeviceBuffer`1" } => typeof(Device).GetMethod("Allocate", [typeof(long[])])!
            .MakeGenericMethod(type.GenericTypeArguments).Invoke(_gpu, [new long[] { Count }]),
        _ => MakeThroughTheLibrary(type),
    };

    private Array MakeArray(Type type)
    {
        Type element = type.GetElementType()!;
        var array = Array.CreateInstance(element, (int[])[.. Repeated(type.GetArrayRank() - 1, 1), Count]);
        for (int i = 0; i < Count && !element.IsValueType; i++)
        {
            array.SetValue(Make(element), i);
        }

        return array;
    }

    // It throws, so that work of a huge size ends at once.
    private static Delegate MakeDelegate(Type type)
    {
        MethodInfo invoke = type.GetMethod("Invoke")!;
        return Expression.Lambda(
            type, Expression.Throw(Expression.New(typeof(InvalidOperationException)), invoke.ReturnType),
            invoke.GetParameters().Select(parameter => Expression.Parameter(parameter.ParameterType))).Compile();
    }

    private object MakeThroughTheLibrary(Type type)
    {
        if (type == typeof(Region))
        {
            return new Region([Count]);
        }

        IEnumerable<MethodBase> makers =
            from owner in typeof(Device).Assembly.GetExportedTypes()
            from method in Members(Close(owner))
            where method.IsConstructor ? method.DeclaringType == type : ((MethodInfo)method).ReturnType == type
            where (method.IsStatic || method.IsConstructor || method.DeclaringType != type)
                && !method.GetParameters().Any(parameter => parameter.ParameterType.IsByRefLike || parameter.ParameterType == type)
            orderby method.DeclaringType != typeof(Device), method.GetParameters().Length
            select method;
        MethodBase maker = makers.FirstOrDefault() ?? throw new NotSupportedException($"Samples.Make needs a line for {type}");
        object?[] arguments = [.. maker.GetParameters().Select(parameter => Make(Boxable(parameter.ParameterType)))];
        return maker is ConstructorInfo constructor
            ? constructor.Invoke(arguments)
            : maker.Invoke(maker.IsStatic ? null : Make(maker.DeclaringType!), arguments)!;
    }
}
