package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A usageError is a fault of the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// execute lets cobra read the command line, and runs what that says. Help and completions go to out.
func (c *command) execute(args []string, out *strings.Builder) error {
	root := &cobra.Command{
		Use: "brisk", Long: mainHelp.long, Example: mainHelp.examples, Args: cobra.ArbitraryArgs,
		SilenceErrors: true, SilenceUsage: true,
		RunE: c.runRoot,
	}
	root.SetOut(out)
	root.SetArgs(append([]string{}, args...)) // with nil, cobra would take os.Args
	c.defineCommonFlags(root.PersistentFlags())
	// The root knows the flags of all verbs, so that they may stand before the verb. They are hidden but in their own verbs.
	c.defineVerbFlags(root.PersistentFlags())
	for _, v := range verbs() {
		root.AddCommand(c.newVerbCommand(v, root.PersistentFlags()))
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		c.verb = verbNamed(cmd.Name())
		return rewordFlagError(cmd, args, err)
	})
	_ = root.RegisterFlagCompletionFunc("color", cobra.FixedCompletions(colorChoices, cobra.ShellCompDirectiveNoFileComp))

	// Cobra answers an unknown verb or shell with help and success, where a script needs an error.
	var refusal error
	showHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		refusal = c.refuseHelp(cmd)
		if refusal == nil {
			showHelp(cmd, args)
		}
	})
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Short, help.Run, help.RunE = "Show the help of a verb", nil, func(_ *cobra.Command, topic []string) error {
			cmd, rest, _ := root.Find(topic)
			if cmd == root && len(rest) > 0 {
				return unknownVerb(rest[0])
			}
			showHelp(cmd, nil)
			return nil
		}
	}
	err := root.Execute()
	if _, isUsage := err.(usageError); err != nil && !isUsage && c.verb == nil {
		return usageError(err.Error())
	}
	return cmp.Or(err, refusal)
}

func (c *command) newVerbCommand(v *verb, all *pflag.FlagSet) *cobra.Command {
	cmd := &cobra.Command{
		Use: v.name + " " + v.operands, Short: v.short, Long: v.long, Example: v.examples,
		RunE: func(cmd *cobra.Command, operands []string) error { return c.runVerb(v, cmd.Flags(), operands) },
	}
	for name := range strings.FieldsSeq(v.flags) {
		shared := all.Lookup(name)
		own := *shared
		own.Hidden, shared.Hidden = false, true
		if v.flagHelp[name] != "" {
			own.Usage = v.flagHelp[name]
		}
		cmd.Flags().AddFlag(&own)
	}
	return cmd
}

// runRoot is for a command line in which cobra has found no verb.
func (c *command) runRoot(root *cobra.Command, operands []string) error {
	if len(operands) > 0 {
		if v := verbNamed(operands[0]); v != nil { // it stands after "--"
			return c.runVerb(v, root.Flags(), operands[1:])
		}
		return unknownVerb(operands[0])
	}
	if err := c.refuseForeignFlags(root.Flags()); err != nil {
		return err
	} else if c.version {
		return c.printVersion()
	}
	c.status = wrongUsage
	c.tell(root.Long + "\n\n" + root.UsageString())
	return nil
}

// refuseHelp returns an error if cobra is about to show help for a command line that is wrong.
func (c *command) refuseHelp(cmd *cobra.Command) error {
	switch {
	case !cmd.HasParent() && cmd.Flags().NArg() > 0:
		return unknownVerb(cmd.Flags().Arg(0))
	case !c.help && cmd.Name() == "completion":
		return usagef("completion needs the name of a shell: bash, zsh, fish or powershell")
	}
	c.verb = verbNamed(cmd.Name())
	return c.refuseForeignFlags(cmd.Flags())
}

// refuseForeignFlags returns an error if one of the flags that were given belongs to other verbs.
func (c *command) refuseForeignFlags(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		var owners []string
		for _, v := range verbs() {
			if v.has(f.Name) {
				owners = append(owners, "'brisk "+v.name+"'")
			}
		}
		if name := "--" + f.Name; len(owners) > 0 && !c.verb.has(f.Name) {
			if f.Shorthand != "" {
				name += " or -" + f.Shorthand
			}
			err = usagef("%s is a flag of %s", name, enumerate(owners))
		}
	})
	return err
}

func verbNamed(name string) *verb {
	all := verbs()
	if i := slices.IndexFunc(all, func(v *verb) bool { return v.name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func unknownVerb(name string) error {
	var names []string
	for _, v := range verbs() {
		names = append(names, v.name)
	}
	return usagef("unknown verb %q; there are %s", name, enumerate(names))
}

// enumerate writes "a", "a and b" or "a, b and c".
func enumerate(words []string) string {
	last := len(words) - 1
	return strings.TrimPrefix(strings.Join(words[:last], ", ")+" and "+words[last], " and ")
}

// rewordFlagError turns an error of pflag into one that says what to write.
func rewordFlagError(cmd *cobra.Command, args []string, err error) error {
	if reason, ok := errors.AsType[usageError](err); ok {
		return reason
	}
	if empty, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		if reason, ok := empty.GetFlag().Value.Set("").(usageError); ok {
			return reason
		}
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usageError(err.Error())
	}
	letters := unknown.GetSpecifiedShortnames()
	if letters == "" {
		return usagef("unknown flag --%s", unknown.GetSpecifiedName())
	}
	if cmd.Name() == "set" && unicode.IsDigit(rune(letters[0])) {
		return usagef("-%s is taken for a flag; put -- before a negative VALUE, as in: brisk set .offset -- -1 FILE", letters)
	}
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, letters) && cmd.Flags().Lookup(arg[1:]) != nil {
			return usagef("unknown flag %s; it is written -%[1]s", arg)
		}
	}
	return usagef("unknown flag -%s", letters)
}
