import json

from mcp import ClientSession, StdioServerParameters, stdio_client

from recipebowl import to_json


async def test_the_official_client_lists_and_calls_the_tools(rb, rb_command, stocked_home):
    command = StdioServerParameters(
        command=rb_command[0],
        args=[*rb_command[1:], "serve", "--mcp"],
        env={"RECIPEBOWL_HOME": str(stocked_home)},
    )
    async with stdio_client(command) as streams, ClientSession(*streams) as client:
        await client.initialize()
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        checked = await client.call_tool("check", {"recipe": "1 tbsp tahini"})
        found = await client.call_tool("search", {"text": "gran's rice"})
        misspelt = await client.call_tool("recommend", {"foods": "rice", "aviod": "eggs"})
        absent = await client.call_tool("close", {})
        diets = await client.call_tool("diets")

    assert all(tool.annotations.read_only_hint and tool.description for tool in tools.values())
    fields = tools["recommend"].input_schema["properties"]
    assert all(fields[name]["description"] for name in ("foods", "avoid", "diet", "pantry"))
    assert checked.content[0].text == to_json(rb.check("1 tbsp tahini", avoid="sesame"))
    assert found.structured_content["result"][0]["id"] == "gran"
    assert misspelt.is_error and "aviod" in json.loads(misspelt.content[0].text)["error"]
    assert absent.is_error
    assert diets.structured_content == {"result": list(rb.diets)}
