package main

import (
	"cmp"
	"context"
	"errors"
	"testing"
)

func TestInterruptAbandonsALongAxis(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	flags := &problemFlags{app: &app{ctx: ctx}, sweeps: true}
	if err := cmp.Or(flags.setParam("eta", "log:1e-3:1:1e6"), flags.makeValues()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %d values and error %v", len(flags.params[0].values), err)
	}
}
