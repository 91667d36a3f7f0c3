package session

// This file speaks the protocol of Jupyter's widgets. A widget is a comm: the kernel opens one with the widget's whole
// state, and from then on each side sends the fields that it changes. A front end that has lost its widgets, as after
// a reload of the page, opens a comm of its own and asks for all the states.

import (
	"crypto/rand"
	"maps"
	"math"

	"github.com/warpbook/warpbook/internal/explore"
)

const (
	widgetTarget  = "jupyter.widget"
	controlTarget = "jupyter.widget.control"
	widgetVersion = "2.1.0" // of the protocol

	controlsModule = "@jupyter-widgets/controls"
	baseModule     = "@jupyter-widgets/base"
	moduleVersion  = "2.0.0"
)

// A widget is one model of the protocol: a control, a box, or the layout or style of one.
type widget struct {
	id    string
	state Content
}

// newWidget returns a widget whose model and view are called after name, in a module of Jupyter's.
func newWidget(module, name string, fields Content) *widget {
	state := Content{
		"_model_name":           name + "Model",
		"_model_module":         module,
		"_model_module_version": moduleVersion,
		"_view_name":            name + "View",
		"_view_module":          module,
		"_view_module_version":  moduleVersion,
	}
	maps.Copy(state, fields)
	return &widget{id: rand.Text(), state: state}
}

// reference is how another widget's state names this one.
func (w *widget) reference() string { return "IPY_MODEL_" + w.id }

// newLabelStyle returns a style that keeps a long label from being cut.
func newLabelStyle() *widget {
	return newWidget(controlsModule, "DescriptionStyle", Content{
		"_view_name":        "StyleView",
		"_view_module":      baseModule,
		"description_width": "initial",
	})
}

// newControl returns the widget for a control, at its start.
func newControl(c explore.Control, style *widget) *widget {
	fields := Content{"description": c.Label, "style": style.reference()}
	switch c.Kind {
	case explore.Choice:
		fields["_options_labels"] = c.Texts()
		fields["index"] = c.Start
		return newWidget(controlsModule, "Dropdown", fields)
	case explore.CheckBox:
		fields["value"] = c.Value(c.Start)
		fields["indent"] = false
		return newWidget(controlsModule, "Checkbox", fields)
	}
	fields["value"] = c.Value(c.Start)
	fields["min"] = c.Value(0)
	fields["max"] = c.Value(c.Count - 1)
	fields["step"] = c.Step
	if c.Kind == explore.IntSlider {
		return newWidget(controlsModule, "IntSlider", fields)
	}
	fields["readout_format"] = ".10~g"
	return newWidget(controlsModule, "FloatSlider", fields)
}

// positionIn returns where some changed fields put a control, and reports whether they move it.
func positionIn(changed Content, c explore.Control) (position int, ok bool) {
	switch c.Kind {
	case explore.Choice:
		index, ok := changed["index"].(float64)
		return int(index), ok && index == math.Trunc(index) && 0 <= index && index < float64(c.Count)
	case explore.CheckBox:
		isChecked, ok := changed["value"].(bool)
		if isChecked {
			return 1, ok
		}
		return 0, ok
	}
	number, ok := changed["value"].(float64)
	return c.Nearest(number), ok
}

// place puts a control's widget at a position, and returns the fields that say so.
func (w *widget) place(c explore.Control, position int) Content {
	fields := Content{"value": c.Value(position)}
	if c.Kind == explore.Choice {
		fields = Content{"index": position}
	}
	maps.Copy(w.state, fields)
	return fields
}

func (w *widget) openMessage() Message {
	data := Content{"state": maps.Clone(w.state), "buffer_paths": []any{}}
	return Message{
		Type:     "comm_open",
		Content:  Content{"comm_id": w.id, "target_name": widgetTarget, "data": data},
		Metadata: Content{"version": widgetVersion},
	}
}

// updateMessage changes some fields, and returns the message that tells the front ends.
func (w *widget) updateMessage(fields Content) Message {
	maps.Copy(w.state, fields)
	return commMessage(w.id, Content{"method": "update", "state": maps.Clone(fields)})
}

// echoMessage tells other front ends of a change that one has made.
func (w *widget) echoMessage(fields Content) Message {
	return commMessage(w.id, Content{"method": "echo_update", "state": fields})
}

// statesMessage answers a request for all states, which came on the comm id.
func statesMessage(id string, widgets []*widget) Message {
	states := Content{}
	for _, w := range widgets {
		states[w.id] = Content{
			"model_name":           w.state["_model_name"],
			"model_module":         w.state["_model_module"],
			"model_module_version": moduleVersion,
			"state":                maps.Clone(w.state),
		}
	}
	return commMessage(id, Content{"method": "update_states", "states": states})
}

func commMessage(id string, data Content) Message {
	data["buffer_paths"] = []any{}
	return Message{Type: "comm_msg", Content: Content{"comm_id": id, "data": data}}
}

func closeMessage(id string) Message {
	return Message{Type: "comm_close", Content: Content{"comm_id": id, "data": Content{}}}
}

// viewForms returns the output that shows a widget. Its text is for a front end that has no widgets.
func (w *widget) viewForms() Content {
	return Content{
		explore.WidgetView: Content{"model_id": w.id, "version_major": 2, "version_minor": 0},
		"text/plain": "The controls for this picture need a running kernel and Jupyter's widgets. " +
			"Run the cell again, and if they do not appear, run warpbook doctor.",
	}
}
