using Tercet;

internal static class Rows
{
    // Each gives null for work that is not its own.
    private static readonly Func<string, Device, long, Action?>[] Topics =
    [
        ArrayRows.Prepare,
        BlasRows.Prepare,
        CoreRows.Prepare,
        LayoutRows.Prepare,
    ];

    internal static Action Prepare(string work, Device gpu, long size) =>
        Topics.Select(prepare => prepare(work, gpu, size)).FirstOrDefault(action => action is not null)
        ?? throw new ArgumentException($"unknown work: {work}");
}
