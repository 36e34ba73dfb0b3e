table.insert(order, ...)
