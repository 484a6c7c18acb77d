using System.Linq.Expressions;
using System.Reflection;

namespace Tercet.Tests;

/// <summary>Finds every public call by reflection, and makes it with one bad value at a time.</summary>
public sealed class MisuseTests
{
    // The first three take a driver's handle on trust.
    private static readonly string[] LeftOut =
        ["Wrap", "WrapStream", "OpenOpenCL", "Dispose", "StartTrace", "SetLogHandler", "Equals"];

    // These describe a handle, or keep it for a later call.
    private static readonly string[] TakeClosed = ["Over", "op_Implicit", ".ctor", "Pipeline"];
    private static readonly string[] TakeForeign = [.. TakeClosed, "CopyTo", "Wait"];

    [Test]
    public void EveryPublicCallRaisesADocumentedExceptionAndChangesNoData()
    {
        using var samples = new Samples();
        using var foreign = new Samples();
        using var closed = new Samples { Source = samples };
        List<string> problems = [];
        int calls = 0;
        foreach (MethodBase method in PublicCalls())
        {
            Slot[] slots = Slots(method);
            Action<object?[]> call = Compile(method, slots);
            for (int i = 0; i < slots.Length; i++)
            {
                foreach ((string kind, object? value, bool mustFail) in BadValues(method, slots[i], closed, foreign))
                {
                    object?[] values = [.. slots.Select(slot => samples.Get(slot.Type, slot.Position))];
                    values[i] = value;
                    calls++;
                    if (Judge(() => call(values), mustFail, samples) is string problem)
                    {
                        problems.Add($"{method.DeclaringType!.Name}.{method.Name}, {kind} {slots[i].Name}: {problem}");
                    }
                }
            }
        }

        Assert.That(problems, Is.Empty, string.Join('\n', problems));
        Assert.That(calls, Is.GreaterThan(400));
    }

    private static string? Judge(Action call, bool mustFail, Samples samples)
    {
        samples.Reset();
        try
        {
            call();
            return mustFail ? "it was accepted" : null;
        }
        catch (Exception error)
            when (error is ArgumentException or InvalidOperationException or TercetException or IOException)
        {
            return samples.AreUnchanged() ? null : $"data changed before: {error.Message}";
        }
        catch (Exception error)
        {
            return $"{error.GetType().Name}: {error.Message}";
        }
    }

    private static IEnumerable<(string, object?, bool)> BadValues(MethodBase method, Slot slot, Samples closed, Samples foreign)
    {
        bool isReceiver = slot.Position < 0;
        if (!slot.Type.IsValueType && !isReceiver)
        {
            yield return ("null", null, !slot.IsNullable);
        }

        if (slot.Type.IsAssignableTo(typeof(IDisposable)) && !(isReceiver && method.IsSpecialName))
        {
            yield return ("closed", closed.Get(slot.Type, slot.Position), !TakeClosed.Contains(method.Name));
            if (!isReceiver && !method.IsStatic)
            {
                yield return ("foreign", foreign.Get(slot.Type, slot.Position), !TakeForeign.Contains(method.Name));
            }
        }

        // The largest int is a valid count of pinned elements.
        object[] numbers = method.Name == "AllocatePinned" ? [-1, int.MinValue] : [-1, int.MinValue, int.MaxValue];
        foreach (object number in numbers.Concat([-1L, long.MinValue, long.MaxValue, (1L << 62) + 1]))
        {
            if (number.GetType() == (Nullable.GetUnderlyingType(slot.Type) ?? slot.Type))
            {
                yield return ($"{number} for", number, false);
            }
            else if (number is long length && slot.Type == typeof(long[]))
            {
                yield return ($"[{length}, 4] for", new[] { length, 4 }, false);
            }
            else if (number is -1 && slot.Type.IsEnum)
            {
                yield return ("undefined", Enum.ToObject(slot.Type, 256), !method.IsSpecialName);
            }
        }
    }

    private static IEnumerable<MethodBase> PublicCalls() =>
        from open in typeof(Device).Assembly.GetExportedTypes()
        where !open.IsAssignableTo(typeof(Exception)) && !open.IsEnum
        let type = Samples.Close(open)
        // What the compiler writes for a record only stores and compares.
        let isRecord = type.GetMethod("PrintMembers", BindingFlags.Instance | BindingFlags.NonPublic) is not null
        from method in Samples.Members(type)
        where !LeftOut.Contains(method.Name) && !(isRecord && (method.IsSpecialName || method.Name == "Deconstruct"))
        select method;

    private static Slot[] Slots(MethodBase method)
    {
        var nullability = new NullabilityInfoContext();
        IEnumerable<Slot> parameters = method.GetParameters().Select(parameter => new Slot(
            parameter.Name!, Samples.Boxable(parameter.ParameterType), parameter.Position,
            parameter.ParameterType.IsByRefLike || nullability.Create(parameter).WriteState == NullabilityState.Nullable));
        return method.IsStatic || method.IsConstructor
            ? [.. parameters]
            : [.. parameters, new Slot("this", method.DeclaringType!, -1, false)];
    }

    // Reflection cannot pass a span; a compiled expression can make one from an array.
    private static Action<object?[]> Compile(MethodBase method, Slot[] slots)
    {
        ParameterExpression values = Expression.Parameter(typeof(object[]));
        Expression Value(int i) => Expression.Convert(Expression.ArrayIndex(values, Expression.Constant(i)), slots[i].Type);
        Expression[] arguments = [.. method.GetParameters().Select((parameter, i) =>
            parameter.ParameterType.IsByRefLike ? Expression.Convert(Value(i), parameter.ParameterType) : Value(i))];
        Expression call = method is ConstructorInfo constructor
            ? Expression.New(constructor, arguments)
            : Expression.Call(method.IsStatic ? null : Value(slots.Length - 1), (MethodInfo)method, arguments);
        return Expression.Lambda<Action<object?[]>>(call, values).Compile();
    }

    private sealed record Slot(string Name, Type Type, int Position, bool IsNullable);
}
