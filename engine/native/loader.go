package native

import lua "github.com/yuin/gopher-lua"

// Loader is the function that opens a gopher-lua module, as given to LState.PreloadModule.
type Loader = lua.LGFunction
