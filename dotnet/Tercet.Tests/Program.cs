using Microsoft.Testing.Platform.Builder;
using NUnit.VisualStudio.TestAdapter.TestingPlatformAdapter;
using Tercet.Tests;

if (args is [Scenarios.Option, string scenario, string selector])
{
    Scenarios.Play(scenario, selector);
    return 0;
}

ITestApplicationBuilder builder = await TestApplication.CreateBuilderAsync(args);
builder.AddNUnit(() => [typeof(Scenarios).Assembly]);
using ITestApplication suite = await builder.BuildAsync();
return await suite.RunAsync();
