local gauge = weather.newGauge("mast")

umg.on("weather:struck", function(_, volts) gauge:record(volts) end)

umg.on("@createWorld", function()
    umg.spawn({ wind = 6 })
    for i = 1, 3 do
        umg.spawn({ x = -300, y = i * 60 - 120, vx = 0, vy = 0, sail = { area = i }, circle = { radius = 6 * i } })
    end
end)

umg.on("@quit", function()
    weather.eachShip(function(boat)
        weather.strike(boat, 2)
        print(("a sail of %d reached %.1f"):format(boat.sail.area, boat.vx))
    end)
    print(("the %s peaked at %.1f volts"):format(gauge.label, gauge.peak))
end)
