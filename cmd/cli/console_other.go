//go:build !windows && !js

package cli

func (a *app) useParentConsole() {}
