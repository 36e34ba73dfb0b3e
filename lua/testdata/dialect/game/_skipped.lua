-- Skipped by the loader, for its name.
return { runs = (order.skipped or 0) + 1 }
