async def test_items_are_added_ticked_and_moved_to_the_pantry(start, kitchen):
    kitchen.pantry.add("3 eggs")
    kitchen.shopping.add("pancakes", 5)
    async with start() as cook:
        await cook.press("f5", "a")
        await cook.enter("1,5 kg potatoes, [/] bin bags, candles")
        assert "Check that you have enough" in cook.text and "10 (you have 3)" in cook.text
        await cook.click("buttermilk")
        await cook.press("delete")
        assert "A recipe needs this" in cook.messages
        await cook.press("up", "space")
        await cook.click("candles")
        await cook.press("delete")
        ticks = {item.name: item.ticked for item in kitchen.shopping.items()}
        assert ticks == {"1,5 kg potatoes": True, "buttermilk": True, "[/] bin bags": False}
    async with start() as cook:
        await cook.press("f5")
        assert "[✓] buttermilk" in cook.text and "[ ] [/] bin bags" in cook.text
        await cook.press("m")
        assert kitchen.household.pantry == ("buttermilk", "egg", "potato")
        assert [item.name for item in kitchen.shopping.items()] == ["[/] bin bags"]
